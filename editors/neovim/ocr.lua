-- For Neovim 0.11 or later.
vim.lsp.config('ocr', { cmd = { 'ocr', 'lsp', '--stdio' }, root_markers = { '.git' } })
vim.lsp.enable('ocr')
vim.api.nvim_create_user_command('OcrAsk', function()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'ocr', bufnr = 0 })) do
    client:exec_cmd({ title = 'Ask the model', command = 'ocr.askModel', arguments = { vim.uri_from_bufnr(0) } })
  end
end, {})

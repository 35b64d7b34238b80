-- Run by editors/check.sh, after ocr.lua, in a repository whose cart.test.js is committed.
local function await(what, test)
  assert(vim.wait(60000, test, 20), 'Never happened: ' .. what)
  print(what .. '\n')
end

local function lines()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

vim.cmd.edit('cart.test.js')
await('The server attaches', function() return #vim.lsp.get_clients({ name = 'ocr', bufnr = 0 }) == 1 end)

local committed = lines()
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "it.only('rounds 😀', () => {});" })
await('An unsaved line has a finding', function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)
assert(#found == 1 and found[1].lnum == 1 and found[1].code == 'correctness/focused-test', vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 2, 0 })
vim.lsp.buf.hover()
await('Its evidence shows on hover', function()
  local window = vim.b.lsp_floating_preview
  local shown = window and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true) or {}
  return table.concat(shown):find('Wrong if') ~= nil
end)

local told
vim.lsp.handlers['window/showMessage'] = function(_, params) told = params.message end
vim.cmd.OcrAsk()
await('The command answers', function() return told ~= nil end)
assert(told:find('the model was off'), told)

vim.lsp.buf.code_action({ apply = true })
await('Its fix is applied', function() return lines() == committed .. "\nit('rounds 😀', () => {});" end)
await('The finding is gone', function() return #vim.diagnostic.get(0) == 0 end)

languages: [ruby]
calls:
  opens:
    - 'File.{open,new}()'
  borrows:
    - '*.{load,dump}()'
  pure:
    - '*.{strip,downcase,upcase,chomp,gsub,uniq,flatten}()'
    - '?*.compact()'

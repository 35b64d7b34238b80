languages: [rust]
calls:
  async:
    - 'tokio.time.sleep()'
    - 'tokio.fs.{read*,write,remove*,create*,copy,rename}()'
  blocks:
    - 'std.thread.sleep()'
    - 'reqwest.blocking.get()'

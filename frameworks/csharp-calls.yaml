languages: [csharp]
calls:
  async:
    - 'Task.{Delay,WhenAll}()'
    - '*.SaveChangesAsync()'
    - 'File.*Async()'
  blocks:
    - 'Thread.Sleep()'
    - 'Task.WaitAll()'
    - '*Async.{Result,Wait}'
    - '*Async.GetAwaiter.GetResult()'
  opens:
    - '{FileStream,Sql*Connection,NpgsqlConnection}()'
    - 'File.{Open*,Create,CreateText}()'
  pure:
    - '*.{Trim,TrimStart,TrimEnd,ToLower,ToUpper,ToLowerInvariant,ToUpperInvariant,Substring}()'
    - '*.Add{Years,Months,Days,Hours,Minutes,Seconds}()'
    - '{string,String}.Replace()'

id: correctness/blocking-call
description: An async function or a request handler calls something that blocks its thread
severity: medium
languages: [javascript, typescript, python, kotlin, csharp, rust]
cwe: [CWE-400]
triggers:
  - tool: blocking-call
message: '`$call` blocks the thread that runs $function, so other requests and tasks wait until it ends'
suggestion: Await the asynchronous form of the call, or run it in a worker thread.
wrong_if: nothing else runs on that thread.
examples:
  bad:
    - language: python
      certainty: likely
      code: |
        import requests
        async def rates():
            return requests.get(RATES, timeout=5).json()
    - language: javascript
      certainty: likely
      code: |
        const { execSync } = require('child_process');
        const app = require('express')();
        app.get('/version', (req, res) => res.send(execSync('git describe')));
    - language: csharp
      certainty: likely
      code: |
        class Rates {
          async Task<int> Load() { return client.CountAsync().Result; }
        }
  good:
    - language: python
      code: |
        import asyncio, time
        async def pause():
            await asyncio.to_thread(lambda: time.sleep(1))

# The Model Context Protocol. A model fills in a tool's arguments, and does what the text that it reads tells it to.
languages: [javascript, typescript]
imports: ['@modelcontextprotocol/sdk']
routes:
  - { call: ['*.{tool,registerTool}'], parameters: [stored], event: true }
examples:
  bad:
    - sink: shell
      proved: false
      code: |
        import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
        import { execSync } from 'node:child_process';
        new McpServer(about).tool('log', shape, ({ branch }) => execSync(`git log ${branch}`));
  good:
    - |
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { execFileSync } from 'node:child_process';
      new McpServer(about).tool('count', shape, ({ file }) => execFileSync('wc', ['--', file]));

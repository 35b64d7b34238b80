import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type ModelFlags, type PolicyOptions, addModelOptions, addPolicyOptions, modelRequestOf } from './options.ts';

export function addLspCommand(command: Command): void {
  command
    .description('Shows findings in an editor, as a language server. The model runs only on a command.')
    .option('--stdio', 'talk over standard input and output, which is the only way')
    // Editors add this, and the protocol's library reads it.
    .addOption(new Option('--clientProcessId <pid>').hideHelp());
  addPolicyOptions(addModelOptions(command))
    .addHelpText('after', "\nExample, in Neovim:\n  vim.lsp.start({ name = 'ocr', cmd = { 'ocr', 'lsp', '--stdio' } })")
    .action(async (options: ModelFlags & PolicyOptions) => {
      const { startLanguageServer } = await import('../lsp/server.ts');
      startLanguageServer({
        policyPath: options.policy && resolve(options.policy),
        failOn: options.failOn ?? 'critical',
        model: modelRequestOf(options),
      });
    });
}

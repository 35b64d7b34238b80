import { Command, CommanderError } from 'commander';
import { VERSION } from '../core/version.ts';
import { print, reportError } from './io.ts';

type Define = (command: Command) => unknown;

/** Only the command that runs is loaded. */
const COMMANDS: [name: string, summary: string, load: () => Promise<Define>][] = [
  ['review', 'review a change', async () => (await import('./review.ts')).addReviewCommand],
  ['explain', 'show the evidence behind a finding', async () => (await import('./explain.ts')).addExplainCommand],
  ['rules', 'list the rules; start, check or test a policy', async () => (await import('./rules.ts')).addRulesCommands],
  ['models', 'list, download, verify or choose models', async () => (await import('./models.ts')).addModelsCommands],
  ['hook', 'review before each commit or push', async () => (await import('./hook.ts')).addHookCommands],
  ['ask', 'put a question about a change to the model', async () => (await import('./ask.ts')).addAskCommand],
  ['diff', 'print a change with its syntax, as JSON', async () => (await import('./diff.ts')).addDiffCommand],
  ['log', 'print commits with their reviews', async () => (await import('./log.ts')).addLogCommand],
  ['record', 'keep reviews and verdicts in git notes', async () => (await import('./record.ts')).addRecordCommands],
  ['stats', 'show what becomes of findings, by rule', async () => (await import('./stats.ts')).addStatsCommand],
  ['merge', 'join the reports of shards', async () => (await import('./merge.ts')).addMergeCommand],
  ['serve', 'answer other tools over HTTP', async () => (await import('./serve.ts')).addServeCommand],
  ['lsp', 'show findings in an editor', async () => (await import('./lsp.ts')).addLspCommand],
];

const EXAMPLES = `
Examples:
  ocr review                  the staged change
  ocr review --base main      this branch
  ocr hook install pre-push   review every push`;

async function main(args: string[]): Promise<void> {
  const program = new Command('ocr')
    .description('Reviews a change with rules and a local model. No code leaves this machine.')
    .option('-V, --version', 'print the version')
    .option('--verbose', 'with --version: name the engine, grammars, prompts and rules too')
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', EXAMPLES);

  const invoked = args.find((arg) => !arg.startsWith('-') && arg !== 'help');
  if (!invoked && args.some((arg) => arg === '-V' || arg === '--version')) {
    return print(args.includes('--verbose') ? await (await import('./version.ts')).versionText() : VERSION);
  }
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).summary(summary);
    if (name === invoked) (await load())(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

// Status 1 means that findings failed the gate, so nothing else may end with it.
function fail(error: unknown): void {
  if (!(error instanceof CommanderError)) reportError(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}

process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(error));
process.stderr.on('error', () => {});
main(process.argv.slice(2)).catch(fail);

import type { Command } from 'commander';
import { readChange } from '../review/open.ts';
import { outlineOf } from '../project/outline.ts';
import { printJson } from './io.ts';
import { type TargetOptions, addTargetOptions, choice, targetOf } from './options.ts';

export function addDiffCommand(command: Command): void {
  addTargetOptions(command)
    .description('Prints a change as JSON: its hunks with their AST paths, and the functions that it alters.')
    .addOption(choice('--format <format>', 'what to print', ['json']).hideHelp())
    .addHelpText('after', "\nExample:\n  ocr diff --base main | jq '.files[].structure'")
    .action(async (options: TargetOptions) => {
      const { change } = await readChange({ folder: process.cwd(), target: await targetOf(options) });
      printJson(await outlineOf(change));
    });
}

import { openRepository } from '../change/git.ts';
import { plural } from '../core/phrases.ts';
import type { Language } from '../languages/names.ts';
import { type Suggestion, suggestRule } from '../learning/suggest.ts';
import type { Policy } from '../policy/types.ts';
import { oneLine, printable } from '../report/escape.ts';
import { placeName } from '../report/summary.ts';
import { print, printJson } from './io.ts';
import { type ModelFlags, modelRequestOf } from './options.ts';
import { progressDisplay } from './progress.ts';

const SHOWN_PLACES = 20;

export interface SuggestOptions extends ModelFlags {
  history?: string;
  format: string;
}

export async function suggest(
  subject: string,
  language: Language | undefined,
  policy: Policy,
  options: SuggestOptions,
): Promise<void> {
  const repository = await openRepository({ root: process.cwd() });
  const suggestion = await suggestRule(
    {
      repository,
      policy,
      model: modelRequestOf(options),
      options: { folder: repository.root, onProgress: progressDisplay() },
    },
    { subject, language, range: options.history },
  );
  if (options.format === 'json') printJson(suggestion);
  else print(suggestionText(suggestion));
  process.exitCode = suggestion.passed ? 0 : 1;
}

/** All but the rule is a comment, so the whole output is a policy. */
function suggestionText({ model, policy, passed, faults, history }: Suggestion): string {
  const notes = passed
    ? [`Drafted by ${model}. It passes its examples.`, ...historyLines(history), 'To use it, copy it into the policy.']
    : [
        `Drafted by ${model}. It FAILS its test:`,
        ...faults.map((fault) => `  ${oneLine(fault)}`),
        'Mend it and run `ocr rules test`, or try a stronger model.',
      ];
  return [...policy.split('\n'), ...notes.map((note) => `# ${note}`)].map(printable).join('\n');
}

function historyLines(history: Suggestion['history']): string[] {
  if (!history) return [];
  const { commits, incomplete, asks, flagged } = history;
  const places = plural(flagged.length, 'place');
  const unread = incomplete > 0 ? `, ${incomplete} of them not read in full` : '';
  return [
    `In ${plural(commits, 'commit')}${unread}, it would have ${asks ? 'asked the model about' : 'flagged'} ${places}.`,
    ...flagged
      .slice(0, SHOWN_PLACES)
      .map(({ commit, file, line, code }) => `  ${commit.slice(0, 12)} ${placeName({ file, line })}  ${oneLine(code)}`),
    ...(flagged.length > SHOWN_PLACES ? ['  --format json lists them all.'] : []),
  ];
}

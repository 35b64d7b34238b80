import { fileFromTexts } from '../../src/change/hunks.ts';
import { correctnessTools } from '../../src/checks/correctness/index.ts';
import { memoryTools } from '../../src/checks/memory/index.ts';
import { nullTools } from '../../src/checks/null/index.ts';
import { regressionTools } from '../../src/checks/regression/index.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { sourceOf } from '../../src/syntax/source.ts';

const TOOLS = [...regressionTools, ...correctnessTools, ...nullTools, ...memoryTools];

export type Sides = [before: string, after: string];

/** What the tools say of the first file, as `line tool`, with a `?` for a suspicion. */
export async function matchesIn(change: Record<string, Sides>) {
  const siblings = Object.entries(change).map(([path, [before, after]]) => fileFromTexts(path, before, after));
  const file = siblings[0]!;
  await loadParser(file.path, file.after!);
  const [before, after] = [sourceOf(file.path, file.before!), sourceOf(file.path, file.after!)];
  return TOOLS.flatMap((tool) =>
    ('find' in tool ? tool.find(after, {}) : tool.compare({ file, before, after, siblings }, {})).map(
      ({ line, certainty }) => `${line} ${tool.name}${certainty === 'suspected' ? '?' : ''}`,
    ),
  );
}

/** Both sides of a file, from lines that start with `-`, `+` or a space. */
export function diff(...lines: string[]): Sides {
  const without = (sign: string) => lines.flatMap((line) => (line[0] === sign ? [] : `${line.slice(1)}\n`)).join('');
  return [without('+'), without('-')];
}

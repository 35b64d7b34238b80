import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { linesOf } from '../change/text.ts';
import { printable } from '../report/escape.ts';
import { placeName } from '../report/summary.ts';
import type { TextView } from '../report/text.ts';
import type { ReadChange } from '../review/open.ts';
import { Redactor } from '../secrets/redact.ts';
import { isTerminal, style } from './io.ts';

const WIDEST = 120;

/** How text looks on standard output, with code frames once the change is at hand. */
export function viewOf({ root, change }: Partial<ReadChange> = {}): TextView {
  const files = new Map(change?.files.map((file) => [file.path, file]));
  const redactor = Redactor.of(change ?? { files: [] });
  let last: { path: string; lines?: string[] } | undefined;
  return {
    style,
    width: Math.min(process.stdout.columns || WIDEST, WIDEST),

    link(file, line): string {
      // From the current folder, which is where an editor or a terminal looks.
      const label = printable(
        placeName({ file: root ? relative('.', resolve(root, file)).replaceAll(sep, '/') : file, line }),
      );
      if (!root || !style.isColorSupported || !isTerminal(process.stdout)) return label;
      return `\x1b]8;;${pathToFileURL(resolve(root, file))}\x1b\\${label}\x1b]8;;\x1b\\`;
    },

    linesOf(path): string[] | undefined {
      if (last?.path === path) return last.lines;
      const text = files.get(path)?.after;
      last = { path, lines: text ? linesOf(redactor.text(text)) : undefined };
      return last.lines;
    },
  };
}

import { posix } from 'node:path';
import { moduleOf } from '../../project/index.ts';
import { NO_ARGUMENTS } from '../match.ts';
import type { SourceTool } from '../tool.ts';

/** From Go 1.22 on, each round of a loop has variables of its own. */
const OWN_VARIABLES_FROM = 22;

export const oldGo: SourceTool = {
  name: 'old-go',
  description: 'Matches the first line of a file whose nearest `go.mod` names a Go before 1.22.',
  args: NO_ARGUMENTS,
  find(source) {
    const tree = moduleOf(source)?.project.tree;
    for (let folder = posix.dirname(source.path); ; folder = posix.dirname(folder)) {
      const manifest = tree?.read(posix.join(folder, 'go.mod'));
      if (manifest)
        return Number(/^go 1\.(\d+)/m.exec(manifest)?.[1] ?? 0) < OWN_VARIABLES_FROM ? [{ line: 1, captures: {} }] : [];
      if (folder === posix.dirname(folder)) return [];
    }
  },
};

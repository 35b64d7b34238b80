import { folderOf, foldersAround } from '../../change/tree.ts';
import { inFolder } from '../../languages/modules/system.ts';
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
    const [manifest = ''] = foldersAround(folderOf(source.path)).flatMap(
      (folder) => tree?.read(inFolder(folder, 'go.mod')) ?? [],
    );
    return Number(/^go 1\.(\d+)/m.exec(manifest)?.[1]) < OWN_VARIABLES_FROM ? [{ line: 1, captures: {} }] : [];
  },
};

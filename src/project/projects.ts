import { fileFromTexts } from '../change/hunks.ts';
import { fetchBlobs, missingBlobs } from '../change/partial.ts';
import { Tree, nearestFirst } from '../change/tree.ts';
import { TreeStore } from '../change/tree-store.ts';
import type { Change, ChangedFile, TreeAddress } from '../change/types.ts';
import { type Source, sourceOf } from '../syntax/source.ts';
import { MOST } from './limits.ts';
import { KEPT_WEIGHT, Side, systemOf } from './project.ts';
import type { Project } from './types.ts';

const MANIFEST = /(^|\/)([jt]sconfig[\w.-]*\.json|package\.json|go\.mod|Cargo\.toml|[^/]*\.csproj)$/;
const NO_FILES: TreeAddress = { kind: 'texts', texts: {} };

export type ChangeOfProjects = Pick<Change, 'files' | 'tree'> & Partial<Pick<Change, 'base' | 'head'>>;

/** Plain data, so that it can cross to a worker thread. */
export interface ProjectsSetup {
  files: ChangedFile[];
  tree: TreeAddress;
  /** The ids of the blobs that a partial clone lacks. */
  missing: Set<string>;
  /** Every file of the tree is new, as in an audit, whether or not `files` has it. */
  allNew: boolean;
}

/** Both sides of a change. */
export class Projects {
  private readonly trees: { base: Tree; head: Tree };
  private readonly byPath: Map<string, ChangedFile>;
  private sides: { base: Side; head: Side };

  constructor(readonly setup: ProjectsSetup) {
    const { files, tree, missing, allNew } = setup;
    const store = new TreeStore(tree, missing);
    const base = allNew ? new Tree(new TreeStore(NO_FILES, missing), [], 'base') : new Tree(store, files, 'base');
    this.trees = { base, head: new Tree(store, files, 'head') };
    this.byPath = new Map(files.map((file) => [file.path, file]));
    this.sides = this.newSides();
  }

  get files(): ChangedFile[] {
    return this.setup.files;
  }

  get base(): Project {
    return this.sides.base;
  }

  get head(): Project {
    return this.sides.head;
  }

  /** A changed file's two versions. With `asText`, they have no program. */
  open({ path, oldPath, before, after }: ChangedFile, asText = false): { before: Source; after: Source } {
    if (this.sides.base.weight + this.sides.head.weight > KEPT_WEIGHT) this.sides = this.newSides();
    const open = (side: Side, name: string, text: string | null): Source =>
      asText ? sourceOf(name, text ?? '', true) : side.open(name, text ?? '');
    return { before: open(this.sides.base, oldPath ?? path, before), after: open(this.sides.head, path, after) };
  }

  /** Must finish before a check follows this file's names into others. */
  async prepare({ path, oldPath, before, after }: ChangedFile): Promise<void> {
    await Promise.all([
      this.head.prepare(path, after ?? before ?? ''),
      oldPath !== null && this.base.prepare(oldPath, before ?? ''),
    ]);
  }

  private newSides(): { base: Side; head: Side } {
    const base = new Side(this.trees.base);
    const { files, allNew } = this.setup;
    const change = {
      base,
      files,
      file: (path: string) => this.fileAt(path),
      before: ({ oldPath, before, partial }: ChangedFile) =>
        oldPath === null || before === null || partial ? undefined : base.moduleFrom(oldPath, before),
      isSettled: allNew,
      get isAudit() {
        return allNew || (files[0]?.oldPath === null && base.tree.paths.length === 0);
      },
    };
    return { base, head: new Side(this.trees.head, change) };
  }

  private fileAt(path: string): ChangedFile | undefined {
    const text = this.setup.allNew && !this.byPath.has(path) ? this.trees.head.read(path) : undefined;
    return text === undefined ? this.byPath.get(path) : fileFromTexts(path, null, text);
  }
}

/** Fetches the code that a partial clone lacks, in one request, and gives the ids of the blobs that it still lacks. */
async function completeClone(tree: TreeAddress, files: ChangedFile[]): Promise<Set<string>> {
  if (tree.kind !== 'commit' && tree.kind !== 'index') return new Set();
  const commit = tree.kind === 'commit' ? tree.commit : 'HEAD';
  const missing = await missingBlobs(tree, commit).catch(() => new Map<string, string>());
  const code = missing.size > 0 ? files.filter(({ path }) => systemOf(path)) : [];
  const systems = [...new Set(code.map(({ path }) => systemOf(path)))];
  if (code[0]) {
    const isWanted = (path: string): boolean => MANIFEST.test(path) || systems.some((each) => each?.files.test(path));
    const wanted = nearestFirst([...missing.keys()].filter(isWanted), code[0].path).slice(0, MOST.fetchedFiles);
    const ids = wanted.map((path) => missing.get(path) ?? '');
    // What cannot be fetched is a missing file like any other.
    const fetched = new Set(
      await fetchBlobs(tree, ids).then(
        () => ids,
        () => [],
      ),
    );
    return new Set([...missing.values()].filter((id) => !fetched.has(id)));
  }
  return new Set(missing.values());
}

/** Reads nothing yet, and loads no grammar: `prepare` does that for each file. */
export async function projectsOf({ files, tree = NO_FILES, base, head }: ChangeOfProjects): Promise<Projects> {
  const allNew = base === null && Boolean(head) && tree.kind === 'commit';
  return new Projects({ files, tree, allNew, missing: await completeClone(tree, files) });
}

/** Ready for questions about any file in the languages of the change. */
export async function openProjects(change: ChangeOfProjects): Promise<Projects> {
  const projects = await projectsOf(change);
  for (const file of change.files) await projects.prepare(file);
  if (change.tree?.kind === 'texts')
    for (const path of Object.keys(change.tree.texts)) await projects.head.prepare(path);
  return projects;
}

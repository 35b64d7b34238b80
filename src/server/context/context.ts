import { LRUCache } from 'lru-cache';
import type { Repository } from '../../change/git.ts';
import { fileFromTexts } from '../../change/hunks.ts';
import { TOO_LARGE } from '../../change/limits.ts';
import { isPlainPath, readBlobs, textOfBlob } from '../../change/objects.ts';
import { linesOf, looksBinary } from '../../change/text.ts';
import { Redactor } from '../../secrets/redact.ts';
import { lineFingerprint } from '../../syntax/fingerprint.ts';
import { languageOf } from '../../languages/names.ts';
import { children, contains, functionName } from '../../syntax/nodes.ts';
import { placeOf } from '../../syntax/place.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Commits } from '../commits.ts';
import type { Input, LineContext, Site } from '../protocol.ts';
import { Queue } from '../queue.ts';
import { Refusal } from '../refusal.ts';
import { Blame } from './blame.ts';
import { calledAs, callersOf, definitionsOf, symbolsOf } from './symbols.ts';
import { Tree, programOf } from './tree.ts';

const MOST = { trees: 4, callers: 100, callees: 100, definitions: 5 };

type Syntax = Pick<LineContext, 'ast' | 'callers' | 'callees' | 'truncated'>;

/** Describes lines of the repository's commits. */
export class Contexts {
  private readonly trees = new LRUCache<string, Tree>({ max: MOST.trees });
  private readonly queue: Queue<LineContext>;
  readonly blame: Blame;

  constructor(
    private readonly repository: Repository,
    private readonly commits: Commits,
    signal: AbortSignal,
  ) {
    this.queue = new Queue(signal, () => true);
    this.blame = new Blame(repository);
  }

  async of({ file, line, commit: revision }: Input<'context'>): Promise<LineContext> {
    if (!isPlainPath(file)) {
      throw new Refusal(
        400,
        'file is not a path inside the repository.',
        'Give it from the root, with no . or .. part.',
      );
    }
    const commit = await this.commits.require(revision);
    return this.queue.run(`${commit} ${line} ${file}`, () => this.describe(commit, file, line));
  }

  private async describe(commit: string, file: string, line: number): Promise<LineContext> {
    const tree = this.trees.get(commit) ?? (await Tree.of(this.repository, commit, [...this.trees.values()]));
    this.trees.set(commit, tree);
    const text = await this.read(tree, file);
    const redactor = new Redactor([fileFromTexts(file, null, text)]);
    // The hash of a short password would give it away.
    const lines = linesOf(redactor.text(text));
    const code = lines[line - 1];
    if (code === undefined) throw new Refusal(404, `${file} has no line ${line}.`, `It has ${lines.length}.`);

    const [last_commit, syntax] = await Promise.all([
      this.blame.lastCommit(commit, file, line),
      programOf(file, text).then((program) => syntaxOf(program, tree, file, line)),
    ]);
    const [fingerprint, language] = [lineFingerprint(code), languageOf(file, text) ?? null];
    return redactor.data({ schema_version: 1, commit, file, line, fingerprint, language, ...syntax, last_commit });
  }

  private async read(tree: Tree, file: string): Promise<string> {
    const id = tree.files.get(file)?.id;
    let text: string | null = null;
    for await (const blob of readBlobs(this.repository, id ? [id] : [])) {
      text = textOfBlob(blob);
      const fault = blob && (looksBinary(blob.bytes) ? 'binary' : text === null && TOO_LARGE);
      if (fault) throw new Refusal(422, `${file} is ${fault}.`, 'Ask about a text file within the limit.');
    }
    if (text !== null) return text;
    throw new Refusal(404, `${file} is not a file of that commit.`, 'Check its path. Links are not followed.');
  }
}

async function syntaxOf(program: Program | undefined, tree: Tree, file: string, line: number): Promise<Syntax> {
  if (!program) return { ast: null, callers: [], callees: [], truncated: false };
  const { all, whole } = await tree.index();
  const home = tree.files.get(file)?.symbols ?? symbolsOf(file, program);
  const others = all.filter((symbols) => symbols !== home && symbols.family === home.family);
  let truncated = !whole;
  const first = <Item>(items: Item[], most: number): Item[] => {
    truncated ||= items.length > most;
    return items.slice(0, most);
  };

  const place = placeOf(program, line);
  const around = namedAround(place.function) ?? place.function;
  const calls = new Map<string, Node>();
  for (const call of program.all('call')) {
    const near = around ? contains(around, call) : call.line === line;
    if (near && call.name && !calls.has(call.name)) calls.set(call.name, call);
  }
  const callees = first([...calls], MOST.callees).map(([name, call]) => {
    return { name, line: call.line, definitions: first(definitionsOf(call, home, others), MOST.definitions) };
  });
  const name = place.functionName ?? null;
  const callers = first(name ? callersOf(calledAs(name), home, others) : [], MOST.callers).map((site): Site => ({
    file: site.file,
    line: site.line,
    function: site.function,
  }));
  const parameters = children(around, 'parameter').map((parameter) => parameter.name ?? '_');
  const summary = around ? { name, parameters, start_line: around.line, end_line: around.endLine } : null;
  return { ast: { path: place.astPath, function: summary }, callers, callees, truncated };
}

/** A callback belongs to the named function that holds it. */
function namedAround(node: Node | undefined): Node | undefined {
  while (node && !(node.kind === 'function' && functionName(node))) node = node.parent;
  return node;
}

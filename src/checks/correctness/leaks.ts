import { child, contains, dottedName, enclosing, excerpt, find } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { cleansUpAfter, dominates, exits, isStatement } from '../faults/control.ts';
import { dressed, holderOf, isCall, keyOf, mentions, same } from '../faults/expression.ts';
import { familyOf, judged, matchAt, sourceTool } from '../match.ts';
import { nodesBetween, runTogether, scopeOf } from '../faults/scope.ts';
import { NEARBY, changesBetween, declarationOf, usesAfter } from '../faults/variables.ts';
import { isLock, isRelease, resourceOf } from '../faults/vocabulary.ts';

/** Calls whose result must be released, by their dotted names. */
const ACQUIRES: Record<string, RegExp> = {
  javascript: /^(fs\.)?openSync$|^(fs\.promises|fsp)\.open$/,
  python: /^((io|codecs|gzip|tarfile)\.)?open$|^socket\.socket$|^(sqlite3|psycopg2?)\.connect$/,
  java: /^(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|(Server)?Socket|(Zip|Jar)File|Files\.(new\w+|lines|list|walk)|DriverManager\.getConnection)$/,
  kotlin: /^(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|(Server)?Socket|(Zip|Jar)File)$/,
  csharp: /^(FileStream|Sql\w*Connection|File\.(Open\w*|Create(Text)?))$/,
  go: /^(os\.(Open|OpenFile|Create|CreateTemp)|net\.Dial\w*|http\.(Get|Post|PostForm)|\w*(db|DB|tx)\.Query(Context)?)$/,
  c: /^(fopen|fdopen|opendir|popen|open|socket|malloc|calloc|strn?dup)$/,
  ruby: /^File\.(open|new)$/,
};
/** Calls that use a resource and do not keep it. */
const BORROWS =
  /^(f(read|write|gets|puts|getc|putc|printf|scanf|seek|tell|eof|error|flush|stat)|read(dir)?|write|lseek|mem(cpy|set|cmp|move)|str(n?(cpy|cat|cmp)|len)|s?n?printf|sizeof|load|loads|dump|reader|writer|ReadAll|Copy|New(Scanner|Decoder|Encoder)|Fprint\w*|(read|write|fstat)Sync)$/;

/** Other code may now own it. */
function escapes(use: Node): boolean {
  const value = dressed(use.parent?.name === 'Body' ? use.parent : use);
  const outer = value.parent;
  if (value.role === 'argument') return !isCall(outer, BORROWS);
  if (value.role === 'object') return /^(use|let|also|apply|fileno|getChannel|detach)$/.test(outer?.name ?? '');
  return !(
    value.role === 'condition' ||
    value.role === 'target' ||
    outer?.kind === 'loop' ||
    /^([!=<>]=*|!|&&|\|\|)$/.test(outer?.kind === 'assign' ? '' : (outer?.op ?? ''))
  );
}

/** A return between taking something and its last release, with no release of its own. */
function skippingReturn(taken: Node, releases: Node[], isFailure: (exit: Node) => boolean): Node | undefined {
  const last = releases.at(-1);
  if (!last) return undefined;
  return nodesBetween(taken, last).find(
    (exit) =>
      exit.kind === 'return' &&
      dominates(taken, exit) &&
      runTogether(taken, exit) &&
      !isFailure(exit) &&
      !releases.some(
        (release) =>
          (release.start < exit.end && (contains(exit, release) || mayPrecede(release, exit))) ||
          cleansUpAfter(release, exit),
      ),
  );
}

/** Not in a branch that has ended before `exit` is reached. */
function mayPrecede(release: Node, exit: Node): boolean {
  for (let outer = release.parent; outer && !contains(outer, exit); outer = outer.parent) {
    if (outer.kind !== 'function' && exits(outer)) return false;
  }
  return true;
}

/** A plain local of a function, which no `with`, `using` or block releases. */
function isOwnedByFunction(program: Program, variable: Node, assign: Node): boolean {
  const scope = scopeOf(assign);
  const declaration = declarationOf(variable);
  const isLocal = /^(python|ruby)$/.test(program.language)
    ? /^[a-z]/i.test(variable.name ?? '')
    : declaration?.kind === 'assign';
  const isManaged = assign.role === 'init' && assign.parent?.kind !== 'if';
  const isKept =
    assign.role === 'value' ||
    assign.role === 'argument' ||
    !!declaration?.modifiers.some((word) => /static|using/.test(word));
  return isLocal && !isManaged && !isKept && scope.kind === 'function' && scope.name !== 'main';
}

/** The return is taken because there is nothing to release. */
function followsFailure(exit: Node, assign: Node, variable: Node): boolean {
  const check = enclosing(exit, 'if');
  const condition = child(check, 'condition');
  if (!check || !condition) return false;
  const testsStatus =
    child(assign, 'target')?.kind === 'list' &&
    !nodesBetween(assign, check).some(({ kind }) => kind === 'if' || kind === 'call');
  return testsStatus || (mentions(condition, keyOf(variable)) && !find(condition, (node) => isCall(node, BORROWS)));
}

function releaseOf(use: Node): Node | undefined {
  const call = enclosing(use, 'call');
  return call && isRelease(call) ? call : undefined;
}

function leakOf(program: Program, call: Node): Match[] {
  const target = holderOf(call);
  const variable = target?.kind === 'list' ? target.children[0] : target;
  const assign = target?.parent;
  if (variable?.kind !== 'name' || !assign || !isOwnedByFunction(program, variable, assign)) return [];
  const uses = usesAfter(variable, call);
  const takesBlock = call.children.at(-1)?.kind === 'function';
  if (takesBlock || uses.length === NEARBY || uses.some((use) => !releaseOf(use) && escapes(use))) return [];

  const releases = uses.flatMap((use) => releaseOf(use) ?? []);
  const parts = { resource: variable, source: child(call, 'callee') ?? call };
  if (releases.length === 0) return [matchAt(program, call, { ...parts, when: 'and is never released' })];
  const exit = skippingReturn(assign, releases, (each) => followsFailure(each, assign, variable));
  if (!exit || changesBetween(variable, assign.end, exit)) return [];
  // An outer condition may be one under which nothing was taken.
  const sure = !enclosing(enclosing(exit, 'if') ?? exit, 'if');
  const question = `Is \`${variable.name}\` still held when \`${excerpt(program, exit)}\` runs?`;
  return [matchAt(program, exit, { ...parts, when: 'and this return skips its release' }, judged(sure, question))];
}

export const resourceLeak = sourceTool(
  'resource-leak',
  'A file, socket or allocation is not released on some path.',
  (program) => {
    const acquires = ACQUIRES[familyOf(program)];
    if (!acquires) return [];
    return program.all('call').flatMap((call) => {
      return holderOf(call) && acquires.test(dottedName(child(call, 'callee')) ?? '') ? leakOf(program, call) : [];
    });
  },
);

export const unreleasedLock = sourceTool(
  'unreleased-lock',
  'A function returns while it still holds a lock that it releases elsewhere.',
  (program) =>
    program.all('call').flatMap((call) => {
      const lock = isStatement(call) && isLock(call) ? resourceOf(call) : undefined;
      if (!lock) return [];
      const calls = usesAfter(lock, call)
        .flatMap((use) => enclosing(use, 'call') ?? [])
        .filter((other) => same(resourceOf(other), lock));
      const next = calls.findIndex(isLock);
      const releases = (next < 0 ? calls : calls.slice(0, next)).filter(isRelease);
      const exit = skippingReturn(call, releases, () => false);
      if (!exit) return [];
      // What the branch calls or hands back may take the lock with it.
      const handedOn = !!find(
        exit.parent,
        (node) => node.kind === 'function' || /unlock|release/i.test(node.name ?? ''),
      );
      const question = `Is \`${excerpt(program, lock)}\` left locked by mistake when \`${excerpt(program, exit)}\` runs?`;
      return [matchAt(program, exit, { lock, call }, judged(!handedOn, question))];
    }),
);

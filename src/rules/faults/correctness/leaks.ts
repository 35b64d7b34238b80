import { child, contains, dottedName, enclosing, excerpt, find } from '../../../syntax/nodes.ts';
import type { Node, Program } from '../../../syntax/program.ts';
import type { Match } from '../../tool.ts';
import { cleansUpAfter, dominates, exits, isStatement } from '../control.ts';
import { dressed, holderOf, isCall, keyOf, mentions, same } from '../expression.ts';
import { familyOf, isC, judged, matchAt, sourceTool } from '../match.ts';
import { nodesBetween, scopeOf } from '../scope.ts';
import { NEARBY, declarationOf, usesAfter, writerOf } from '../variables.ts';
import { isLock, isRelease, resourceOf } from '../vocabulary.ts';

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
      enclosing(exit, 'function') === enclosing(taken, 'function') &&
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

function leakOf(program: Program, call: Node): Match[] {
  const target = holderOf(call);
  const [variable, status] = target?.kind === 'list' ? target.children : [target];
  const assign = target?.parent;
  const scope = scopeOf(call);
  if (
    variable?.kind !== 'name' ||
    !assign ||
    scope.kind !== 'function' ||
    scope.name === 'main' ||
    /^[_@$]/.test(variable.name ?? '')
  )
    return [];
  if (
    (assign.role === 'init' && assign.parent?.kind !== 'if') ||
    assign.modifiers.includes('using') ||
    call.children.at(-1)?.kind === 'function'
  )
    return [];
  const declaration = declarationOf(variable);
  const isLocal =
    /^(python|ruby)$/.test(program.language) ||
    (declaration?.kind === 'assign' && !declaration.modifiers.includes('static'));
  if (!isLocal || assign.role === 'value' || assign.role === 'argument') return [];

  const uses = usesAfter(variable, call);
  const releaseOf = (use: Node): Node | undefined => {
    const outer = enclosing(use, 'call');
    return outer && isRelease(outer) ? outer : undefined;
  };
  const releases = uses.flatMap((use) => releaseOf(use) ?? []);
  if (uses.length === NEARBY || uses.some((use) => !releaseOf(use) && escapes(use))) return [];
  const parts = { resource: variable, source: child(call, 'callee') ?? call };
  if (releases.length === 0) return [matchAt(program, call, { ...parts, when: 'and is never released' })];

  const failed = (exit: Node): boolean => {
    const check = enclosing(exit, 'if');
    const first = nodesBetween(assign, check ?? exit).every(
      (node) => node.kind !== 'if' && (node.kind !== 'call' || isC(program)),
    );
    return (
      !!check &&
      ((mentions(child(check, 'condition'), keyOf(variable)) &&
        !find(child(check, 'condition'), (node) => isCall(node, BORROWS))) ||
        (first && !!status) ||
        contains(child(check, 'condition') ?? check, call))
    );
  };
  const exit = skippingReturn(assign, releases, failed);
  if (!exit || uses.some((use) => writerOf(use) && use.start < exit.start)) return [];
  const question = `Is \`${variable.name}\` still held when \`${excerpt(program, exit)}\` runs?`;
  return [
    matchAt(
      program,
      exit,
      { ...parts, when: 'and this return skips its release' },
      judged(!enclosing(enclosing(exit, 'if') ?? exit, 'if'), question),
    ),
  ];
}

export const resourceLeak = sourceTool(
  'resource-leak',
  'A file, socket or allocation is not released on some path.',
  (program) => {
    const acquires = ACQUIRES[familyOf(program)];
    if (!acquires) return [];
    return program.all('call').flatMap((call) => {
      const callee = child(call, 'callee');

      return holderOf(call) && acquires.test(dottedName(callee) ?? '') ? leakOf(program, call) : [];
    });
  },
);

export const unreleasedLock = sourceTool(
  'unreleased-lock',
  'A function returns while it still holds a lock that it releases elsewhere.',
  (program) =>
    program.all('call').flatMap((call) => {
      const lock =
        /lock|acquire|critical/i.test(call.name ?? '') && isLock(call) && isStatement(call)
          ? resourceOf(call)
          : undefined;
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

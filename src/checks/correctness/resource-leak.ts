import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, isLocal, unitOf } from '../../semantic/bindings.ts';
import { claimsOfCondition } from '../../semantic/claims.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { holderOf, isCall, testedIn, withWrappers } from '../../semantic/expressions.ts';
import type { Condition } from '../../semantic/graph.ts';
import { keyOf } from '../../semantic/keys.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { MOST_USES, usesAfter, usesBefore, writerOf, writes } from '../../semantic/uses.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { judged, matchAt, quote, sourceTool } from '../match.ts';
import { isRelease, returnSkipping } from '../shared/resources.ts';
import type { Match } from '../tool.ts';

const JVM_STREAMS = String.raw`(java\.[\w.]+\.)?(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|(Server)?Socket|(Zip|Jar)File|Files\.(new\w+|lines|list|walk)|DriverManager\.getConnection)`;
/** Functions whose result must be released, by their qualified names. */
const ACQUIRES: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^fs\.openSync$|^fs[./]promises\.open$/,
  python: /^((io|codecs|gzip|tarfile)\.)?open$|^socket\.socket$|^(sqlite3|psycopg2?)\.connect$/,
  java: new RegExp(`^${JVM_STREAMS}$`),
  kotlin: new RegExp(`^${JVM_STREAMS}$`),
  csharp: /^(System\.[\w.]+\.)?(FileStream|Sql\w*Connection|File\.(Open\w*|Create(Text)?))$/,
  go: /^(os\.(Open|OpenFile|Create|CreateTemp)|net\.Dial\w*|(net\/)?http\.(Get|Post|PostForm)|(\w*(db|DB|tx)|(database\/)?sql\.\w+\(\))\.Query(Context)?)$/,
  c: /^(fopen|fdopen|opendir|popen|open|socket|malloc|calloc|strn?dup)$/,
  ruby: /^File\.(open|new)$/,
};
/** Calls that use a resource and do not keep it. */
const BORROWS =
  /^(f(read|write|gets|puts|getc|putc|printf|scanf|seek|tell|eof|error|flush|stat)|read(dir)?|write|lseek|mem(cpy|set|cmp|move)|str(n?(cpy|cat|cmp)|len)|s?n?printf|sizeof|load|loads|dump|reader|writer|ReadAll|Copy|New(Scanner|Decoder|Encoder)|Fprint\w*|(read|write|fstat)Sync)$/;

/** Other code may now own it. */
function escapes(use: Node): boolean {
  const value = withWrappers(use.parent?.name === 'Body' ? use.parent : use);
  const outer = value.parent;
  if (value.role === 'argument') return !isCall(outer, BORROWS);
  if (value.role === 'object') return /^(use|let|also|apply|fileno|getChannel|detach)$/.test(outer?.name ?? '');
  const isCompared = outer?.kind !== 'assign' && /^([!=<>]=*|!|&&|\|\|)$/.test(outer?.op ?? '');
  return !(isCompared || value.role === 'condition' || !!writerOf(value) || outer?.kind === 'loop');
}

/** A plain local of a function, which no `with` or `using` releases. */
function isOwnedByFunction(variable: Node, assign: Node): boolean {
  const binding = bindingOf(variable);
  if (
    binding?.kind !== 'variable' ||
    !isLocal(binding) ||
    binding.unit !== unitOf(assign) ||
    binding.unit.name === 'main'
  )
    return false;
  const isManaged = assign.role === 'init' && assign.parent?.kind !== 'if';
  const isKept = assign.role === 'value' || assign.role === 'argument';
  return !isManaged && !isKept && !binding.definitions[0]?.node.modifiers.some((word) => /static|using/.test(word));
}

/** This outcome means that there is nothing to release: a null, a negative descriptor, or Go's error. */
function meansFailure(condition: Condition, assign: Node, variable: Node): boolean {
  return claimsOfCondition(condition).some(({ subject, property, test }) => {
    if (subject === keyOf(variable))
      return /^(null|falsy|upperBound|tested)$/.test(property) && !find(test, (node) => isCall(node, BORROWS));
    const tested = testedIn(test);
    return property === 'nonNull' && !!tested && definitionsAt(tested).some(({ node }) => node === assign);
  });
}

function leakOf(call: Node): Match[] {
  const target = holderOf(call);
  const variable = target?.kind === 'list' ? target.children[0] : target;
  const assign = target?.parent;
  if (variable?.kind !== 'name' || !assign || !isOwnedByFunction(variable, assign)) return [];
  const uses = usesAfter(variable, call);
  const releaseOf = (use: Node): Node[] =>
    [enclosing(use, 'call')].filter((outer): outer is Node => !!outer && isRelease(outer));
  const takesBlock = call.children.at(-1)?.kind === 'function';
  if (takesBlock || uses.length === MOST_USES || uses.some((use) => releaseOf(use).length === 0 && escapes(use)))
    return [];

  const releases = uses.flatMap(releaseOf);
  const parts = { resource: variable, source: child(call, 'callee') ?? call };
  if (releases.length === 0) {
    // A closure that was deferred above, or the next round of a loop, may release it.
    const isReleasedAbove = usesBefore(variable, variable).some((use) => releaseOf(use).length > 0);
    return isReleasedAbove ? [] : [matchAt(call, { ...parts, when: 'and is never released' })];
  }
  const exit = returnSkipping(assign, releases, (step) =>
    'kind' in step ? !writes(step, variable) : !step.condition || !meansFailure(step.condition, assign, variable),
  );
  if (!exit) return [];
  // An outer condition may be one under which nothing was taken.
  const sure = !enclosing(enclosing(exit, 'if') ?? exit, 'if');
  const question = `Is \`${variable.name}\` still held when \`${quote(exit)}\` runs?`;
  return [matchAt(exit, { ...parts, when: 'and this return skips its release' }, judged(sure, question))];
}

export const resourceLeak = sourceTool(
  'resource-leak',
  'A file, socket or allocation is not released on some path.',
  (program, code) => {
    const acquires = ACQUIRES[traitsOf(program.root).family];
    const isAcquired = (call: Node): boolean =>
      !!holderOf(call) && !!acquires?.test(qualifiedName(child(call, 'callee')) ?? '');
    return code.all('call').filter(isAcquired).flatMap(leakOf);
  },
);

import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isAbstract } from '../../project/calls.ts';
import { argumentsOf, decidedBy, holderOf, isCall, withWrappers } from '../../semantic/expressions.ts';
import { calleeOf, callsByName, isAsync, resultsOf } from '../../semantic/functions.ts';
import { graphOf } from '../../semantic/graph.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, find, functionName } from '../../syntax/nodes.ts';
import { codeOf, isScript, matchAt, quote, replacing, sourceTool, wordsOf } from '../match.ts';
import { accessorKindOf } from '../shared/accessors.ts';
import type { Match } from '../tool.ts';

const NEEDS_RESULT =
  /^(reduce(Right)?|filter|find(Last)?(Index)?|some|every|sort|toSorted|flatMap|map|useMemo|array_(map|filter|reduce)|u[ak]?sort)$/;
const ADMITS_NOTHING =
  /None|Optional|Any|NoReturn|Never|Iterator|Generator|Iterable|object|void|never|mixed|^['"]?_?[A-Z]$|^$/;
const ASKS = /^(get|is|has|find|count)[A-Z_]/;
/** Such a function does its work without a result, and only its declared type is wrong. */
const ACTS = /^_*(dump|export|write|save|run|set|send|print|delete|remove|close)(?![a-z])/;
const MAY_THROW = /never|abort|fail|raise|throw|exit|die|error|invariant|assert|unreachable/i;

function hasBlockBody(fn: Node): boolean {
  return child(fn, 'body')?.kind === 'block' && !find(fn, ({ kind }) => kind === 'yield');
}

/** Some path runs off the end of the function. */
function fallsOff(fn: Node): boolean {
  const last = statementsOf(child(fn, 'body')).at(-1);
  // Python's `...` stands for a body that is elsewhere.
  if (!last || /^(return|throw|string)$/.test(last.kind) || last.syntax === 'ellipsis') return false;
  if (isCall(last, MAY_THROW)) return false;
  return graphOf(fn).exit.predecessors.some(({ id, nodes }) => id >= 0 && nodes.at(-1)?.kind !== 'return');
}

function givesNothing(fn: Node): boolean {
  return hasBlockBody(fn) && resultsOf(fn).length === 0 && !isAbstract(fn) && fallsOff(fn);
}

function takesCallback(call: Node): boolean {
  const last = argumentsOf(call).at(-1);
  return last?.kind === 'function' || /\b(next|done|cb|fn|callback)\b/.test(wordsOf(last?.name));
}

/** Code reads the value, and does not merely hand it on. */
function isRead(call: Node): boolean {
  const value = withWrappers(call);
  return (
    !!holderOf(call) ||
    value.role === 'object' ||
    (!!decidedBy(value) && decidedBy(value)?.kind === 'if') ||
    value.parent?.kind === 'element'
  );
}

/** Who relies on the function's result, if it needs one on every path or at least on some. */
function callbackNeed(fn: Node): string | undefined {
  const call = fn.role === 'argument' ? fn.parent : undefined;
  if (!call || !isCall(call, NEEDS_RESULT) || isAsync(fn) || !hasBlockBody(fn)) return undefined;
  const isFirst = argumentsOf(call)[0] === fn || !isScript(fn);
  // A database's `find` and `map` take a callback for their result.
  if (!isFirst || /^(err|error|e)$/.test(child(fn, 'parameter')?.name ?? '')) return undefined;
  const isUsed = isRead(call) || (call.name !== 'map' && call.parent?.kind === 'return');
  if (!isUsed && !/sort$/.test(call.name ?? '')) return undefined;
  const lacks = isCall(call, /reduce/)
    ? fallsOff(fn) && !find(fn, ({ kind }) => kind === 'try' || kind === 'switch')
    : givesNothing(fn);
  return lacks ? `\`${call.name}\` uses its callback's result` : undefined;
}

function namedNeed(fn: Node): string | undefined {
  const name = functionName(fn);
  if (!name || !givesNothing(fn)) return undefined;
  if (accessorKindOf(fn) === 'get') return `\`${name}\` is a getter`;
  if (child(fn, 'annotation') || fn.modifiers.includes('constructor')) return undefined;
  const last = statementsOf(child(fn, 'body')).at(-1);
  if (ASKS.test(name) && last?.kind === 'call' && last.name === name && !takesCallback(last))
    return `\`${name}\` asks another \`${name}\` for a value`;
  const type = typeText(child(fn, 'type'));
  if (!isScript(fn) && !ADMITS_NOTHING.test(type) && !ACTS.test(name))
    return `\`${name}\` is declared to return \`${type}\``;
  const use = callsByName(fn.program)
    .get(name)
    ?.find(
      (call) =>
        call.op !== 'new' && isRead(call) && (!isAsync(fn) || call.parent?.kind === 'await') && calleeOf(call) === fn,
    );
  return use && `Line ${use.line} uses the result of \`${name}\``;
}

/** A last statement that calls what the function's other paths return. */
function droppedResult(fn: Node): Match[] {
  const returned = new Set(
    resultsOf(fn).flatMap((result) => (result.kind === 'call' ? codeOf(child(result, 'callee') ?? result) : [])),
  );
  if (resultsOf(fn).length === 0 || !hasBlockBody(fn)) return [];
  const ends = (node: Node | undefined): Node[] => {
    const last = statementsOf(node).at(-1);
    return last?.kind === 'if' ? [...ends(child(last, 'then')), ...ends(child(last, 'else'))] : last ? [last] : [];
  };
  return ends(child(fn, 'body')).flatMap((call) => {
    const target =
      call.kind === 'call' && (call.name === fn.name || returned.has(codeOf(child(call, 'callee') ?? call)))
        ? calleeOf(call)
        : undefined;
    const givesValue = target && resultsOf(target).some(({ kind }) => kind !== 'call');
    if (!givesValue || (target !== fn && fallsOff(target))) return [];
    const need = `Other paths of \`${functionName(fn) ?? 'this function'}\` return a value`;
    return matchAt(
      call,
      { need, lack: `this one drops the result of \`${quote(call)}\`` },
      { fix: replacing(call, `return ${codeOf(call)}`) },
    );
  });
}

function missingResult(fn: Node): Match[] {
  if (!hasBlockBody(fn)) return [];
  const need = callbackNeed(fn) ?? namedNeed(fn);
  const last = statementsOf(child(fn, 'body')).at(-1);
  if (!need || !last) return droppedResult(fn);
  return [{ ...matchAt(last, { need, lack: 'it ends here without returning one' }), line: last.endLine }];
}

export const missingReturn = sourceTool(
  'missing-return',
  'A function whose result is needed ends without returning one.',
  (program, code) =>
    /^(javascript|python|php)$/.test(traitsOf(program.root).family) ? code.all('function').flatMap(missingResult) : [],
);

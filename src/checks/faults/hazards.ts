import { child, children, enclosing, find, receiverOf, walk } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { argumentsOf, bare, dressed, isCall, isLiteral, isPlace } from './expression.ts';
import { assignmentOf } from './variables.ts';

/** What an operation takes for granted about a value. `passed` is a value handed to other code. */
export type Need = 'present' | 'passed' | 'held' | 'filled' | 'floored' | 'capped' | 'nonzero' | 'typed';

export interface Hazard {
  need: Need;
  value: Node;
}

const NULL_TOLERANT: Record<string, RegExp> = {
  ruby: /^(nil\?|to_[safih]|inspect|is_a\?|kind_of\?|instance_of\?|respond_to\?|class|blank\?|present\?|presence|try|dup|freeze|hash|tap|then)$/,
  kotlin: /^(isNullOr\w+|orEmpty|toString|equals|let|also|apply|run|takeIf|toBoolean|use)$/,
  rust: /^(?!unwrap$|expect$)/,
};
const NEVER_NULL_WHEN_MISSING = new Set(['python', 'php', 'csharp', 'rust']);
const TAKES_NULL =
  /free|^(delete|len|cap|append|isset|empty|is_?\w+|equals?|valueOf|String|str|repr|bool|Boolean|Array|assign|clear(Timeout|Interval|Immediate)|\w*Quietly|ofNullable|log|debug|info|warn|error|print\w*|sizeof)$/i;
const TAKES_AN_ELEMENT =
  /^(first|last|front|back|top|pop(left|_back|_front)?|getFirst|getLast|get|charAt|substring|next|max|min|remove)$/;
const TAKES_A_POSITION =
  /^(mem(cpy|move|set|cmp)|strn(cpy|cat)|\w*alloc|make|get|set|at|charAt|sub(str|string|List)|slice|splice|split_at|remove(At)?|repeat|arraycopy)$/i;

/** The value that this node reaches through, and that must not be null. */
function dereferenced({ language }: Program, node: Node): Node | undefined {
  if (node.op === '?.' || node.op === '::') return undefined;
  // There, only `->` goes through a pointer.
  if (node.op === '.' && (language === 'c' || language === 'cpp')) return undefined;
  let value: Node | undefined;
  if (node.kind === 'member')
    value = NULL_TOLERANT[language]?.test(node.name ?? '') ? undefined : child(node, 'object');
  else if (node.kind === 'index') value = language === 'go' ? undefined : child(node, 'object');
  else if (node.kind === 'call') value = child(node, 'callee');
  else if (node.kind === 'unary' && node.op === '*') value = child(node, 'value');
  else if (node.kind === 'loop' && language !== 'go' && node.syntax !== 'for_in_statement')
    value = child(node, 'value');
  else if (node.kind === 'loop' && node.op?.endsWith('of')) value = child(node, 'value');
  else if (node.kind === 'assign' && child(node, 'target')?.kind === 'map') value = child(node, 'value');
  return value && bare(value);
}

/** The operation that reaches through this occurrence of a value, if one does. */
export function dereferenceOf(program: Program, value: Node): Node | undefined {
  const use = dressed(value).parent;
  // `sizeof` reads nothing.
  return use && dereferenced(program, use) === value && !isCall(enclosing(use, 'call'), /^sizeof$/) ? use : undefined;
}

/** The variables in a piece of arithmetic. */
function variablesIn(expression: Node): Node[] {
  const found: Node[] = [];
  walk(expression, (node) => {
    if (isPlace(node) || node.kind === 'call') found.push(node);
    return !isPlace(node) && node.kind !== 'call' && node.kind !== 'function';
  });
  return found;
}

/** Not a key, and not the counter of a loop, which an empty collection never starts. */
function isFixedPosition(key: Node): boolean {
  return (
    key.kind !== 'string' && key.syntax !== 'slice' && !(key.kind === 'name' && assignmentOf(key)?.kind === 'loop')
  );
}

export function divisorOf(node: Node): Node | undefined {
  const formats = node.op === '%' && find(node.children[0], ({ kind }) => kind === 'string');
  const divisor = /^(\/\/?|%)=?$/.test(node.op ?? '') && !formats && (child(node, 'right') ?? child(node, 'value'));
  return divisor ? bare(divisor) : undefined;
}

export function hazardsOf(program: Program, node: Node): Hazard[] {
  const hazards: Hazard[] = [];
  const needs = (need: Need, ...values: (Node | undefined)[]): void => {
    for (const value of values) if (value && !isLiteral(value)) hazards.push({ need, value: bare(value) });
  };
  const needsBounds = (positions: Node[]): void => {
    for (const need of ['floored', 'capped'] as const) needs(need, ...positions.flatMap(variablesIn));
  };
  needs('present', dereferenced(program, node));
  if (node.kind === 'index') {
    if (children(node, 'key').some(isFixedPosition)) needs('filled', child(node, 'object'));
    needsBounds(children(node, 'key'));
    if (node.role !== 'target' && NEVER_NULL_WHEN_MISSING.has(program.language)) needs('held', node);
  } else if (node.kind === 'call') {
    if (!isCall(node, TAKES_NULL)) needs('passed', ...argumentsOf(node).map((each) => child(each, 'value') ?? each));
    if (isCall(node, TAKES_AN_ELEMENT)) needs('filled', receiverOf(node));
    if (isCall(node, TAKES_A_POSITION)) needsBounds(argumentsOf(node));
  } else if (node.kind === 'cast') needs('typed', child(node, 'value'));
  else needs('nonzero', divisorOf(node));
  return hazards;
}

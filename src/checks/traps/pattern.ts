import type { Kind, Node } from '../../languages/program.ts';
import { argumentsOf, withoutAssertion } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { child } from '../../syntax/nodes.ts';

export type Captures = Readonly<Record<string, Node>>;

/** Gives the captures so far and its own, if the node fits. */
export type Test = (node: Node, captures: Captures) => Captures | undefined;

export type TextTest = (text: string | undefined) => boolean;

export interface Matcher {
  test: Test;
  /** The kinds and the name that a node must have to fit, by which candidates are looked up. */
  kinds?: Kind[];
  name?: TextTest;
}

const TOKEN = /\$\w+|\.\.\.|\{[^}]+\}|'[^']*'|\w+!?(?=\()|\d+(?:\.\d+)?|\w+|[-+*/%<>=!&|^?]+|\S/g;
/** A longer name or literal fits no regular expression, which keeps their backtracking short. */
const LONGEST_TEXT = 300;
const ASSIGNMENTS = ['=', '+=', '-=', '||='];
const STATEMENTS = new Set<string>(['await', 'return', 'throw', 'defer', 'yield']);
/** Two of these are the same only if they are one node. */
const CONTAINERS = new Set<Kind>(['function', 'class', 'loop', 'if', 'block', 'try', 'catch', 'switch', 'case']);
/** `...` among arguments. */
const ANY_NUMBER: Matcher = { test: (_node, captures) => captures };

/** JavaScript's syntax, with `(?i)` at the start for any letter case. */
export function regexOf(source: string, wrap = (body: string): string => body): RegExp {
  return source.startsWith('(?i)') ? new RegExp(wrap(source.slice(4)), 'i') : new RegExp(wrap(source));
}

/** Tests all of a text. Most are plain alternatives, and a run would spend its time compiling those. */
export function whole(source: string): TextTest {
  if (/^[\w|]+$/.test(source)) return oneOf(source.split('|'));
  const regex = regexOf(source, (body) => `^(?:${body})$`);
  return (text) => text !== undefined && text.length <= LONGEST_TEXT && regex.test(text);
}

function oneOf(words: (string | undefined)[]): TextTest {
  return (text) => words.includes(text);
}

export function isContainer(node: Node): boolean {
  return CONTAINERS.has(node.kind);
}

/** Names a node. A name that is already taken must stand for the same code. */
export function capturing(name: string): Test {
  return (node, captures) => {
    const known = captures[name];
    if (!known) return name === '_' ? captures : { ...captures, [name]: node };
    return known === node || (!isContainer(known) && !isContainer(node) && same(known, node)) ? captures : undefined;
  };
}

/** A word, an operator, or a regular expression in braces. */
function wordOf(token: string): TextTest {
  return token.startsWith('{') ? whole(token.slice(1, -1)) : oneOf([token]);
}

function matchInOrder(parts: Matcher[], nodes: (Node | undefined)[], captures: Captures): Captures | undefined {
  const [part, ...rest] = parts;
  if (!part) return nodes.length === 0 ? captures : undefined;
  if (part !== ANY_NUMBER) {
    const found = nodes[0] && part.test(nodes[0], captures);
    return found && matchInOrder(rest, nodes.slice(1), found);
  }
  if (rest.length === 0) return captures;
  for (let skipped = 0; skipped < nodes.length; skipped++) {
    const found = matchInOrder(rest, nodes.slice(skipped), captures);
    if (found) return found;
  }
  return undefined;
}

function anyNode(): boolean {
  return true;
}

function nodeOf(
  kind: Kind,
  fits: (node: Node) => boolean,
  parts: Matcher[] = [],
  partsOf: (node: Node) => (Node | undefined)[] = () => [],
): Matcher {
  const test: Test = (outer, captures) => {
    const node = withoutAssertion(outer);
    return node.kind === kind && fits(node) ? matchInOrder(parts, partsOf(node), captures) : undefined;
  };
  return { kinds: [kind], test };
}

function named(kind: Kind, token: string, part?: Matcher, role: 'object' | 'value' = 'object'): Matcher {
  const name = wordOf(token);
  const fits = (node: Node): boolean => name(node.name);
  return { ...nodeOf(kind, fits, part && [part], part && ((node) => [child(node, role)])), name };
}

function operation(kind: Kind, token: string, parts: Matcher[]): Matcher {
  const op = wordOf(token);
  const operandsOf = (node: Node): (Node | undefined)[] =>
    kind === 'assign' ? [child(node, 'target'), child(node, 'value')] : node.children;
  return nodeOf(kind, (node) => op(node.op), parts, operandsOf);
}

/**
 * Reads one expression in a notation that serves every language, since it is matched against the program model. Binary
 * operators have no precedence, so parentheses nest them.
 */
export function parsePattern(text: string): Matcher {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const fail = (): never => {
    throw new Error(`The pattern ${text} cannot be read at ${tokens[0] ?? 'its end'}`);
  };
  const take = (token: string): boolean => tokens[0] === token && !!tokens.shift();

  function itemsUntil(close: string): Matcher[] {
    const items: Matcher[] = [];
    while (!take(close)) {
      if (take('...')) items.push(ANY_NUMBER);
      else if (tokens[1] === ':') items.push(named('pair', tokens.splice(0, 2)[0] ?? '', expression(), 'value'));
      else items.push(expression());
      if (!take(',') && tokens[0] !== close) fail();
    }
    return items;
  }

  function atom(): Matcher {
    if (!/^[\w$'{([]/.test(tokens[0] ?? '')) fail();
    const token = tokens.shift() ?? '';
    if (token === '(') return itemsUntil(')')[0] ?? fail();
    if (token === '[') return nodeOf('list', anyNode, itemsUntil(']'), (node) => node.children);
    if (token === '{') return nodeOf('map', anyNode, itemsUntil('}'), (node) => node.children);
    if (token.startsWith('$')) return { test: capturing(token.slice(1)) };
    if (token.startsWith("'")) return nodeOf('string', ({ value }) => value === token.slice(1, -1));
    if (/^\d/.test(token)) return nodeOf('number', ({ value }) => value === token);
    if (/^(true|false)$/.test(token)) return nodeOf('boolean', ({ value }) => value?.toLowerCase() === token);
    return token === 'null' ? nodeOf('null', anyNode) : named('name', token);
  }

  function operand(): Matcher {
    if (/^[-!*&]$/.test(tokens[0] ?? '')) return operation('unary', tokens.shift() ?? '', [operand()]);
    let matcher = atom();
    for (;;) {
      if (take('.')) matcher = named('member', tokens.shift() ?? fail(), matcher);
      else if (take('[')) matcher = nodeOf('index', anyNode, [matcher, ...itemsUntil(']')], (node) => node.children);
      else if (take('(')) {
        const partsOf = (call: Node): (Node | undefined)[] => [child(call, 'callee'), ...argumentsOf(call)];
        matcher = { ...nodeOf('call', anyNode, [matcher, ...itemsUntil(')')], partsOf), name: matcher.name };
      } else return matcher;
    }
  }

  function expression(): Matcher {
    if (STATEMENTS.has(tokens[0] ?? ''))
      return nodeOf(tokens.shift() as Kind, anyNode, [expression()], (node) => [child(node, 'value')]);
    const left = operand();
    const [op = ')'] = tokens;
    if (/^[,)\]}]$/.test(op)) return left;
    tokens.shift();
    const assigns = ASSIGNMENTS.some(wordOf(op));
    return operation(assigns ? 'assign' : 'binary', op, [left, expression()]);
  }

  const matcher = expression();
  return tokens.length > 0 ? fail() : matcher;
}

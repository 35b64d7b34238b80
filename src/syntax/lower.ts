import type { Language as Parser, Tree } from 'web-tree-sitter';
import { append } from '../core/groups.ts';
import { countWhile } from '../core/order.ts';
import type { Language } from '../languages/names.ts';
import { LONGEST_CHAIN, limitDepth } from './depth.ts';
import type { Recovery } from './recover.ts';
import type { Range } from '../languages/definition.ts';
import { walk } from './nodes.ts';
import type { Kind, Node, Program, Span } from '../languages/program.ts';
import { type Draft, type Grammar, type Lowering, type Shape, addModifiers, draft } from '../languages/shapes/index.ts';

const PUNCTUATION = new Set(['(', ')', '{', '}', '[', ']', ',', ';', '"', "'", '`']);
const MODIFIERS = new Set(
  'abstract async const export final get let private protected public readonly set static synchronized using val var'.split(
    ' ',
  ),
);

/** What the walk needs to know about one of a grammar's node types. */
interface Entry {
  syntax: string;
  is: 'node' | 'comment' | 'modifier' | 'operator' | 'punctuation';
  shape: Shape | undefined;
}

/** Asking the parser about a type is a call into wasm, so each is asked about once. */
export function typeTable(parser: Parser, grammar: Grammar): (id: number) => Entry {
  const shapes = new Map(
    Object.entries(grammar).flatMap(([types, shape]) => types.split(' ').map((type) => [type, shape] as const)),
  );
  const entries = new Map<number, Entry>();
  const describe = (id: number): Entry => {
    const syntax = parser.types[id] ?? 'ERROR';
    const shape = shapes.get(syntax);
    // C# has no named node for `this`.
    if (syntax === 'ERROR' || parser.nodeTypeIsNamed(id) || (syntax === 'this' && shape)) {
      return { syntax, is: syntax.endsWith('comment') ? 'comment' : 'node', shape };
    }
    return {
      syntax,
      is: PUNCTUATION.has(syntax) ? 'punctuation' : MODIFIERS.has(syntax) ? 'modifier' : 'operator',
      shape,
    };
  };
  return (id) => entries.get(id) ?? (entries.set(id, describe(id)).get(id) as Entry);
}

export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  let line = 1;
  return (offset) => {
    // Most nodes start and end on the line of the one before.
    if (offset < (starts[line - 1] ?? Infinity) || offset >= (starts[line] ?? Infinity))
      line = countWhile(starts, (start) => start <= offset);
    return line;
  };
}

/** A program whose nodes can still be changed. */
export interface Lowered extends Omit<Program, 'all'> {
  root: Draft;
}

/** Copies a syntax tree out of wasm in one pass, shaping each node once its children are done. */
export function lower(
  tree: Tree,
  entryOf: (id: number) => Entry,
  language: Language,
  text: string,
  { code, unread }: Recovery,
): Lowered {
  const file: Lowering = { text, lineAt: lineFinder(text), heredocs: [] };
  const fields = tree.language.fields;
  const comments: Span[] = [];
  const errors: Span[] = [];
  const root = draft('file', 'file', { start: 0, end: text.length, line: 1, endLine: file.lineAt(text.length) });
  const open: [Draft, Shape | undefined][] = [];
  const { hasError } = tree.rootNode;
  const cursor = tree.walk();
  let parent = root;
  let deepest = 0;

  const finish = (node: Draft, shape: Shape | undefined): void => {
    const shaped = shape ? shape(node, file) : node;
    for (const result of Array.isArray(shaped) ? shaped : [shaped]) {
      if (result.syntax === 'modifier') addModifiers(parent, result.modifiers);
      else parent.children.push(result);
    }
  };

  const spanOf = ({ start, end }: Range): Span => ({
    start,
    end,
    line: file.lineAt(start),
    endLine: file.lineAt(Math.max(start, end - 1)),
  });
  const spanHere = (): Span => spanOf({ start: cursor.startIndex, end: cursor.endIndex });

  /** True when the cursor went down into the node. */
  const enter = (): boolean => {
    const { syntax, is, shape } = entryOf(cursor.nodeTypeId);
    if (hasError && cursor.nodeIsMissing) errors.push(spanHere());
    if (is === 'modifier') addModifiers(parent, [syntax]);
    // Two tokens are enough for `is not`.
    if (is === 'operator' && !parent.op?.includes(' ')) parent.op = parent.op ? `${parent.op} ${syntax}` : syntax;
    if (is !== 'node' && is !== 'comment') return false;

    const span = spanHere();
    if (is === 'comment') comments.push(span);
    if (is === 'comment') return false;
    if (syntax === 'ERROR') errors.push(span);

    const node = draft('other', syntax, span);
    node.field = fields[cursor.currentFieldId] ?? undefined;
    if (shape?.leaf || !cursor.gotoFirstChild()) {
      finish(node, shape);
      return false;
    }
    deepest = Math.max(deepest, open.push([parent, shape]));
    parent = node;
    return true;
  };

  try {
    const whole = entryOf(cursor.nodeTypeId);
    if (whole.syntax === 'ERROR') errors.push(root);
    for (let more = cursor.gotoFirstChild(); more;) {
      if (enter()) continue;
      while (more && !cursor.gotoNextSibling()) {
        const [outer, shape] = open.pop() ?? [];
        more = outer !== undefined && cursor.gotoParent();
        const node = parent;
        parent = outer ?? root;
        if (more) finish(node, shape);
      }
    }
    whole.shape?.(root, file);
  } finally {
    cursor.delete();
  }
  const tooDeep = deepest > LONGEST_CHAIN ? limitDepth(root) : [];
  const all = [...unread.map(spanOf), ...errors, ...tooDeep].sort((a, b) => a.start - b.start || b.end - a.end);
  let reach = -1;
  const outermost = all.filter(({ end }) => end > reach && (reach = end) >= 0);
  return { language, text, code, embedded: false, root, comments, errors: outermost };
}

/** Links each node to its parent and its program, and lists the nodes of each kind. */
export function programOf(parts: Lowered): Program {
  const byKind = new Map<Kind, Node[]>();
  const program: Program = { ...parts, all: (kind) => byKind.get(kind) ?? [] };
  walk(program.root, (node) => {
    node.program = program;
    // An array that grew keeps room for seventeen items, and its copy does not.
    if (node.children.length > 0) node.children = node.children.slice();
    // Type arguments mean nothing to any other parent.
    if (node.kind !== 'call' && node.children.some(isTypeArgument))
      node.children = node.children.filter((child) => !isTypeArgument(child));
    for (const child of node.children) child.parent = node;
    append(byKind, node.kind, node);
  });
  return program;
}

function isTypeArgument(node: Node): boolean {
  return node.syntax === 'type_argument';
}

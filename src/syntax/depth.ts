import type { Span } from '../languages/program.ts';
import { type Draft, draft, named, withRole, spanning } from '../languages/shapes/index.ts';

/** The analyses recurse, so a deeper tree could overflow the stack. */
export const MAX_DEPTH = 400;
/** A longer chain is cut into pieces of this length. */
export const LONGEST_CHAIN = 100;

const ASSOCIATIVE = new Set(['+', '.', '&&', '||', '|', '&', '*']);
const LINKS = new Set(['call', 'member', 'index', 'binary', 'await', 'unary']);

/** A node, the one that it is applied to, and so on: `a.b().c` gives itself, `a.b()`, `a.b` and `a`. */
function chainOf(top: Draft, isLink: (node: Draft) => boolean): Draft[] {
  const chain = [top];
  for (let node = top; isLink(node) && node.children[0]; node = node.children[0]) chain.push(node.children[0]);
  return chain;
}

/** `((a + b) + c) + d` as `(a + b) + (c + d)`. */
function balanced(operands: Draft[], syntax: string, op: string | undefined): Draft {
  if (operands.length === 1) return operands[0] as Draft;
  const half = operands.length >> 1;
  const [left, right] = [operands.slice(0, half), operands.slice(half)].map((part) => balanced(part, syntax, op)) as [
    Draft,
    Draft,
  ];
  return Object.assign(
    draft('binary', syntax, spanning(left, right), [withRole('left', left), withRole('right', right)]),
    { op },
  );
}

/** `a.b().c().d()` as `{ t = a.b().c(); t.d() }`. */
function inSteps(chain: Draft[]): Draft {
  const [top] = chain as [Draft];
  const steps: Draft[] = [];
  let [length, from] = [0, top as Span];
  for (let at = chain.length - 1; at > 0; at--) {
    const [outer, link] = chain.slice(at - 1, at + 1) as [Draft, Draft];
    Object.assign(link, { start: from.start, line: from.line });
    // A method stays with its call.
    if (++length < LONGEST_CHAIN || link.role === 'callee') continue;
    const name = `…${link.end}`;
    const target = withRole('target', named('name', name, { ...link, end: link.start, endLine: link.line }));
    from = { start: link.end, end: link.end, line: link.endLine, endLine: link.endLine };
    outer.children[0] = withRole(link.role, named('name', name, from));
    const step = draft('assign', 'assign', link, [target, withRole('value', link)]);
    steps.push(Object.assign(step, { op: '=', declares: true }));
    length = 0;
  }
  const block = Object.assign(draft('block', 'block', top, [...steps, top]), { op: 'chain' });
  Object.assign(top, { start: from.start, line: from.line, role: undefined });
  return block;
}

function shortened(node: Draft): Draft {
  const isSameOperation = (link: Draft): boolean =>
    link.kind === 'binary' && link.op === node.op && link.children.length === 2;
  const run = ASSOCIATIVE.has(node.op ?? '') ? chainOf(node, isSameOperation) : [];
  if (run.length > LONGEST_CHAIN) {
    return balanced(
      run.reverse().map((link, at) => (at === 0 ? link : (link.children[1] as Draft))),
      node.syntax,
      node.op,
    );
  }
  const chain = chainOf(node, (link) => LINKS.has(link.kind));
  return chain.length > LONGEST_CHAIN + 10 ? inSteps(chain) : node;
}

/** Reshapes long chains into shallow trees. Whatever is still too deep is cut off, and returned. */
export function limitDepth(root: Draft): Span[] {
  const cut: Span[] = [];
  const pending: [Draft, number][] = [[root, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, depth] = next;
    if (depth === MAX_DEPTH && node.children.length > 0) {
      cut.push(spanning(node, node));
      Object.assign(node, { kind: 'other', children: [] });
    }
    node.children = node.children.map((child) => {
      const { role } = child;
      return withRole(role, shortened(child));
    });
    for (const child of node.children) pending.push([child, depth + 1]);
  }
  return cut;
}

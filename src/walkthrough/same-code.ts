import type { Node, Program, Span } from '../languages/program.ts';
import { countWhile } from '../core/order.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { textOf } from '../syntax/nodes.ts';

/** A file's node leaves out the comments at its ends. */
function spanOf(node: Node): Span {
  return node.parent ? node : { ...node, start: 0, end: node.program.text.length };
}

function withoutComments({ comments, text }: Program, { start, end }: Span): string {
  let [code, at] = ['', start];
  const [first, last] = [start, end].map((edge) => countWhile(comments, (comment) => comment.start < edge));
  for (const comment of comments.slice(first, last)) {
    code += text.slice(at, comment.start);
    at = comment.end;
  }
  return code + text.slice(at, end);
}

function isSameValue(a: Node, b: Node): boolean {
  if (a.kind === 'type') return withoutLayout(a.value ?? '') === withoutLayout(b.value ?? '');
  // In some languages the kind of quote decides what a backslash means.
  const isQuotedAlike = !a.value?.includes('\\') || a.program.text[a.start] === b.program.text[b.start];
  return a.value === b.value && isQuotedAlike;
}

function isSameTree(a: Node, b: Node): boolean {
  return (
    a.syntax === b.syntax &&
    a.name === b.name &&
    isSameValue(a, b) &&
    a.children.length === b.children.length &&
    a.children.every((inner, at) => inner.role === b.children[at]?.role && isSameTree(inner, b.children[at] as Node))
  );
}

/** Equal but for layout and comments. The trees tell indentation, grouping and strings apart, and the texts all else. */
export function isSameCode(a: Node, b: Node): boolean {
  if (textOf(a.program, spanOf(a)) === textOf(b.program, spanOf(b))) return true;
  const codeOf = (node: Node): string =>
    withoutLayout(withoutComments(node.program, spanOf(node))).replace(/[()]/g, '');
  return isSameTree(a, b) && codeOf(a) === codeOf(b);
}

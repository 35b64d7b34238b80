import type { Node } from '../languages/program.ts';
import { lineAt, offsetOfLine } from '../syntax/source.ts';
import { countWhile } from '../core/order.ts';
import type { Source } from '../syntax/source.ts';

/** What lies at an offset. A string's opening quote, and what it interpolates, are code. */
export function regionAt(source: Source, offset: number): 'code' | 'comments' | 'string' {
  const { program } = source;
  if (!program) {
    const lineStart = offsetOfLine(source, lineAt(source, offset));
    const before = source.text.slice(lineStart, Math.min(offset + 2, lineStart + 1000));
    return /^\s*(#(?!!)|\/\/|\/\*|-- |<!--)|\s# /.test(before) ? 'comments' : 'code';
  }
  const comment = program.comments[countWhile(program.comments, ({ start }) => start <= offset) - 1];
  if (comment && offset < comment.end) return 'comments';
  const node = nodeAt(program.root, offset);
  return (node.kind === 'string' || node.kind === 'regex') && node.start < offset ? 'string' : 'code';
}

/** The innermost node that covers an offset. */
export function nodeAt(root: Node, offset: number): Node {
  for (let node = root; ;) {
    const inner = node.children[countWhile(node.children, ({ start }) => start <= offset) - 1];
    if (!inner || inner.end <= offset) return node;
    node = inner;
  }
}

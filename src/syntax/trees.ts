import { LRUCache } from 'lru-cache';
import { Edit, type Parser, type Point, type Tree } from 'web-tree-sitter';
import { countLines } from '../change/text.ts';
import { ReviewError } from '../core/errors.ts';

const PARSE_SECONDS = 20;
const KEPT_CHARACTERS = 300_000;

/** The last tree without errors of each file. Its other versions are parsed only where they differ from it. */
const errorFreeTrees = new LRUCache<string, { text: string; tree: Tree }>({
  maxSize: KEPT_CHARACTERS,
  sizeCalculation: ({ text }) => text.length + 1,
  dispose: ({ tree }) => tree.delete(),
});

function pointAt(text: string, offset: number): Point {
  const before = text.slice(0, offset);
  return { row: countLines(before), column: offset - before.lastIndexOf('\n') - 1 };
}

/** One edit that covers every difference. */
function editBetween(old: string, now: string): Edit {
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old.charCodeAt(start) === now.charCodeAt(start)) start++;
  while (start + end < shorter && old.charCodeAt(old.length - 1 - end) === now.charCodeAt(now.length - 1 - end)) end++;
  return new Edit({
    startIndex: start,
    oldEndIndex: old.length - end,
    newEndIndex: now.length - end,
    startPosition: pointAt(old, start),
    oldEndPosition: pointAt(old, old.length - end),
    newEndPosition: pointAt(now, now.length - end),
  });
}

/** Parses the texts that stand for one version of a file, within one limit on time. A tree lasts as long as `use`. */
export class Trees {
  private readonly deadline = performance.now() + PARSE_SECONDS * 1000;

  /** `key` is the same for the versions of one file under one grammar. */
  constructor(
    private readonly parser: Parser,
    private readonly key: string,
    private readonly hidden?: RegExp,
  ) {}

  ofFile<T>(code: string, use: (tree: Tree) => T): T {
    const text = this.inputOf(code);
    const previous = errorFreeTrees.get(this.key);
    if (previous?.text === text) return use(previous.tree);
    const old = previous?.tree.copy();
    if (previous) old?.edit(editBetween(previous.text, text));
    try {
      return this.ofPiece(
        text,
        (tree) => {
          if (text.length < KEPT_CHARACTERS && !tree.rootNode.hasError)
            errorFreeTrees.set(this.key, { text, tree: tree.copy() });
          return use(tree);
        },
        old,
      );
    } finally {
      old?.delete();
    }
  }

  ofPiece<T>(text: string, use: (tree: Tree) => T, old?: Tree): T {
    // A parser that was stopped would go on with its last text.
    this.parser.reset();
    const tree = this.parser.parse(this.inputOf(text), old, {
      progressCallback: () => performance.now() > this.deadline,
    });
    if (!tree) throw new ReviewError(`Parsing took more than ${PARSE_SECONDS} s`, 'Split the file, or exclude it.');
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }

  private inputOf(code: string): string {
    return this.hidden ? code.replace(this.hidden, ' ') : code;
  }
}

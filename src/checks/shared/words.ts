import { memo } from '../../core/memo.ts';
import type { Program } from '../../languages/program.ts';

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** The words of an identifier, with where each starts. */
function partsOf(identifier: string): RegExpExecArray[] {
  return [...identifier.matchAll(WORD)];
}

/** `maxWidth2` and `MAX_WIDTH_2` as `max`, `width` and `2`. */
export function wordListOf(identifier: string): string[] {
  return partsOf(identifier).map(([word]) => word.toLowerCase());
}

/** Where a run of words starts in a longer one, or -1. */
function indexOfWords(words: string[], run: string[]): number {
  return words.findIndex((_, start) => run.every((word, at) => words[start + at] === word));
}

/** One run of words in place of another. */
export interface Rewording {
  from: string[];
  to: string[];
}

/** What differs between two identifiers, apart from the words that both start or end with. */
export function rewordingOf(one: string, other: string): Rewording {
  const [from, to] = [wordListOf(one), wordListOf(other)];
  while (from.length > 0 && from[0] === to[0]) [from, to].forEach((words) => words.shift());
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((words) => words.pop());
  return { from, to };
}

/** An identifier with other words, in its own style. Undefined if it lacks the words that are to go. */
export function reworded(identifier: string, { from, to }: Rewording): string | undefined {
  const parts = partsOf(identifier);
  const at = indexOfWords(wordListOf(identifier), from);
  const [first, last] = [parts[at], parts[at + from.length - 1]];
  if (!first || !last) return undefined;
  const isUpper = identifier === identifier.toUpperCase();
  const joint = isUpper || /^[a-z\d]+_[a-z\d_]+$/.test(identifier.replace(/^_+/, '')) ? '_' : '';
  const styled = to.map((word, index) => {
    const isCapital = index === 0 ? /^[A-Z]/.test(first[0]) : !joint;
    return isUpper ? word.toUpperCase() : isCapital ? word.charAt(0).toUpperCase() + word.slice(1) : word;
  });
  return identifier.slice(0, first.index) + styled.join(joint) + identifier.slice(last.index + last[0].length);
}

/** Every identifier of a file, in its code, strings and comments. */
export const identifiersOf = memo((program: Program) => new Set(program.text.match(/\w+/g)));

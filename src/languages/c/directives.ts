import { C_COMMENT, type Edit, applyEdits, blank } from '../definition.ts';

/** A preprocessor line, with its continuations. */
export const DIRECTIVE = /#(?<=(?:^|\n)[ \t]*#)(?:[^\n\\/]|\\[^]|\/\*[^]*?\*\/|\/)*/;

interface Line {
  start: number;
  end: number;
  word: string;
  text: string;
}

/** The directives that stand outside comments and strings, where the outline has a blank line. */
function directivesOf(outline: string, text: string): Line[] {
  const lines: Line[] = [];
  for (const match of text.matchAll(
    new RegExp(`${C_COMMENT.source}|"(?<!\\\\")(?:[^"\\\\\\n]|\\\\.)*"|${DIRECTIVE.source}`, 'g'),
  )) {
    const word = /^#\s*(\w*)/.exec(match[0])?.[1];
    if (word !== undefined && outline[match.index] === ' ')
      lines.push({ start: match.index, end: match.index + match[0].length, word, text: match[0] });
  }
  return lines;
}

/** How many more brackets it opens than it closes; undefined if it closes one that it did not open. */
function balanceOf(code: string): number | undefined {
  let depth = 0;
  for (const [bracket] of code.matchAll(/[(){}]/g)) {
    depth += '({'.includes(bracket) ? 1 : -1;
    if (depth < 0) return undefined;
  }
  return depth;
}

/** One `#if` with its `#elif`, `#else` and `#endif`. */
function conditionalEdits(group: Line[], outline: string): Edit[] {
  const branches = group.slice(1).map(({ start: end }, at) => {
    const start = group[at]?.end ?? end;
    return { start, code: outline.slice(start, end), isOff: /^#\s*if\s+0\b/.test(group[at]?.text ?? '') };
  });
  const [start = 0, end = 0] = [group[0]?.start, group.at(-1)?.end];
  const before = outline.slice(Math.max(0, start - 4000), start).trimEnd();
  const holdsStatements =
    /^$|[;{}]$|\b(?:public|private|protected):$/.test(before.slice(-12)) &&
    !/^\s*(?:else|catch)\b/.test(outline.slice(end, end + 4000)) &&
    branches.every(
      ({ code }) =>
        balanceOf(code) === 0 && /^$|[;}]$/.test(code.trimEnd().slice(-1)) && !/^\s*(?:else|case|default)\b/.test(code),
    );
  // The parser follows such a conditional, though not every condition.
  if (holdsStatements)
    return group.map((line) => overwrite(line, /^(?:el)?if$/.test(line.word) ? `#${line.word} A` : line.text));

  const edits = group.map((line) => overwrite(line));
  // Labels, items and `else if` clauses can follow one another. Of any other alternatives, only one fits.
  const canFollow = ({ code }: { code: string }): boolean =>
    balanceOf(code) === 0 && /^$|[;,}:]$/.test(code.trimEnd().slice(-1));
  if (branches.every(canFollow) && !/\b(?:else|do)$|[)=]$/.test(before.slice(-6))) return edits;
  const kept = branches.find(({ isOff }) => !isOff);
  const others = branches.filter((branch) => branch !== kept);
  return [
    ...edits,
    ...others.map(({ start, code, isOff }) => ({ start, text: blank(code), dropsCode: !isOff && /\S/.test(code) })),
  ];
}

function overwrite({ start, text }: Line, written = ''): Edit {
  return { start, text: written + blank(text.slice(written.length)) };
}

/** Takes out the directives that the parser cannot follow where they stand, and restores those that earlier edits crossed. */
export function directiveEdits(whole: string, text: string): Edit[] {
  let outline = whole;
  const edits: Edit[] = [];
  const open: Line[][] = [];
  for (const line of directivesOf(outline, text)) {
    if (line.word.startsWith('if')) open.push([line]);
    else if (/^(?:el|endif)/.test(line.word) && open.length > 0) {
      open.at(-1)?.push(line);
      const made = line.word === 'endif' ? conditionalEdits(open.pop() ?? [], outline) : [];
      edits.push(...made);
      // An outer conditional sees only the branch that was kept.
      if (open.length > 0)
        outline = applyEdits(
          outline,
          made.filter(({ dropsCode }) => dropsCode),
        );
    } else {
      const isBetweenStatements = /^$|[;{}]$/.test(
        outline
          .slice(Math.max(0, line.start - 4000), line.start)
          .trimEnd()
          .slice(-1),
      );
      const isPlain = /^#\s*(?:include\s*["<]|define \w+[ \t]+[^\n/]+$)/.test(line.text);
      edits.push(overwrite(line, isPlain && isBetweenStatements ? line.text : ''));
    }
  }
  return edits;
}

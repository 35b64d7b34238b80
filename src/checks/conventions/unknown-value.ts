import { distance } from 'fastest-levenshtein';
import { roleOf } from '../../change/role.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { pathsWith } from '../../project/search.ts';
import { isLiteral, sidesOf } from '../../semantic/expressions.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import { codeOf, matchAt, replacing, wordsOf } from '../match.ts';
import { hasWrittenLine, moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';

const WORD = /^[a-z][\w.:-]{4,39}$/i;
const QUOTED = /(?<=['"])[a-z][\w.:-]{4,39}(?=['"])/gi;
const MOST_FILES = 20;

/** What a string is compared with, by `==` or in a case. */
function subjectOf(text: Node): Node | undefined {
  if (text.role === 'condition' && text.parent?.kind === 'case') return child(enclosing(text, 'switch'), 'value');
  return /^[=!]==?$/.test(text.parent?.op ?? '') ? sidesOf(text.parent).find((side) => side !== text) : undefined;
}

/** A letter or two apart, and not by a number, a plural or letter case. */
function isSlip(value: string, other: string): boolean {
  const stem = (text: string): string => text.toLowerCase().replace(/\d+|s$/g, '');
  return stem(value) !== stem(other) && distance(value, other) <= (value.length < 9 ? 1 : 2);
}

/** They differ only after two words, as a name does before and after it is changed. */
function startsAlike(value: string, other: string): boolean {
  const start = (text: string): string | undefined => /^\w+ \w+ /.exec(wordsOf(text))?.[0];
  return !!start(value) && start(value) === start(other);
}

function unknown(module: Module, text: Node, siblings: string[]): Match[] {
  const { value = '' } = text;
  const { project, path, program } = module;
  if (program.text.split(value).length > 2 || siblings.length === 0) return [];
  if (project.change?.files.some((file) => file.path !== path && project.tree.read(file.path)?.includes(value)))
    return [];
  const elsewhere = (word: string): string[] => pathsWith(word, module).items.filter((other) => other !== path);
  if (!pathsWith(value, module).complete || elsewhere(value).length > 0) return [];
  // Values that come from outside are unknown to the rest of the code, and then so are their siblings.
  const [homes = []] = siblings.map(elsewhere).sort((a, b) => a.length - b.length);
  const linesOf = (home: string): string[] => {
    const code = project.tree.read(home) ?? '';
    return roleOf(home, code) === 'source' ? code.split('\n') : [];
  };
  const candidates = homes.slice(0, MOST_FILES).flatMap((place) =>
    linesOf(place).flatMap((line) => {
      const quoted: string[] = line.match(QUOTED) ?? [];
      const isBeside = siblings.some((sibling) => quoted.includes(sibling));
      const alike = quoted.filter((other) => isSlip(value, other) || (isBeside && startsAlike(value, other)));
      return alike.filter((other) => !program.text.includes(other)).map((meant) => ({ meant, place }));
    }),
  );
  const { meant, place } = candidates[0] ?? {};
  if (!meant || !place || candidates.some((other) => other.meant !== meant)) return [];
  return [matchAt(text, { value, meant, place }, { fix: replacing(text, codeOf(text).replace(value, meant)) })];
}

export const unknownValue = moduleTool(
  'unknown-value',
  'Code compares with a string that occurs nowhere else, while the rest of the code uses one much like it.',
  (module) => {
    const compared = module.program
      .all('string')
      .filter((text) => isLiteral(text) && WORD.test(text.value ?? '') && subjectOf(text));
    const subjectKey = (text: Node): string =>
      `${enclosing(text, 'function')?.start} ${codeOf(subjectOf(text) ?? text)}`;
    return [...groupBy(compared, subjectKey).values()].flatMap((texts) =>
      texts.flatMap((text) => {
        if (!hasWrittenLine(module, text.line)) return [];
        const siblings = texts.slice(0, 8).flatMap((other) => (other === text ? [] : (other.value ?? [])));
        return unknown(module, text, siblings);
      }),
    );
  },
);

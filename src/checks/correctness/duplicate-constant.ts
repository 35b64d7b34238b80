import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { numberOf } from '../../semantic/expressions.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, sourceTool } from '../match.ts';
import { wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';

/** A shorter series shows too little to say that its values are meant to differ. */
const FEWEST = 4;
/** Names that stand for another member. */
const ALIAS = /^(default|min|max|first|last|latest|current|start|end|begin|all|old|legacy|deprecated)$/;

interface Constant {
  node: Node;
  name: string;
  value: Node;
}

function constantAt(node: Node): Constant[] {
  const [name, given] = [child(node, 'target')?.name, child(node, 'value')];
  const value = given?.syntax === 'argument_list' ? given.children[0] : given;
  const isConstant =
    name && (name === name.toUpperCase() || node.modifiers.includes('const') || node.syntax === 'const_spec');
  return node.kind === 'assign' && isConstant && value?.kind === 'number' ? [{ node, name, value }] : [];
}

/** An enum's members, or the constants whose names start or end with the same word. */
function seriesIn(holder: Node): Constant[][] {
  const isEnum = holder.parent?.op === 'enum';
  const constants = holder.children.flatMap(constantAt);
  const first = groupBy(constants, ({ name }) => (isEnum ? '' : `^${wordListOf(name)[0]}`));
  const last = groupBy(isEnum ? [] : constants, ({ name }) => wordListOf(name).at(-1));
  return [...first.values(), ...last.values()].filter((series) => series.length >= FEWEST);
}

/** The word after the prefix, where it starts a series of its own, as in `MSG_IN_LOGIN` and `MSG_OUT_LOGIN`. */
function familyOf({ name }: Constant, series: Constant[]): string | undefined {
  const [, family, rest] = wordListOf(name);
  return rest && series.filter((other) => wordListOf(other.name)[1] === family).length >= FEWEST ? family : undefined;
}

function repeatedNumber(series: Constant[]): Match[] {
  const byValue = [...groupBy(series, ({ value }) => numberOf(value)).values()];
  const [[first, second] = [], other] = byValue.filter((group) => group.length > 1);
  if (!first || !second || other || byValue.length !== series.length - 1) return [];
  if (familyOf(first, series) !== familyOf(second, series)) return [];
  const numbers = series.map(({ value }) => numberOf(value) ?? NaN);
  const steps = numbers.slice(1).map((number, at) => [numbers[at] ?? NaN, number] as const);
  const regular = steps.filter(([one, next]) => next === one + 1 || next === one * 2).length;
  const isAlias = [first, second].some(
    ({ name, node }) =>
      hasComment(node) || child(node, 'annotation') || wordListOf(name).some((word) => ALIAS.test(word)),
  );
  if (isAlias || regular * 2 < steps.length) return [];
  return [
    matchAt(second.node, {
      slip: `\`${second.name}\` has the value ${codeOf(second.value)}, like \`${first.name}\` on line ${first.node.line}, so code cannot tell the two apart`,
    }),
  ];
}

export const duplicateConstant = sourceTool(
  'duplicate-constant',
  'Two constants of one series have the same number.',
  (program, code) =>
    [program.root, ...code.all('block').filter(({ parent }) => parent?.kind === 'class')]
      .flatMap(seriesIn)
      .flatMap(repeatedNumber)
      .filter((match, at, all) => all.findIndex(({ line }) => line === match.line) === at),
);

import type { Node } from '../../languages/program.ts';
import { keyOf, mentions } from '../../semantic/keys.ts';
import { leaves, statementsOf } from '../../semantic/statements.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, matchAt, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** Fewer cases that end in a jump than this show no habit. */
const FEWEST_OTHERS = 3;

function bodyOf(each: Node): Node[] {
  const [only, other] = statementsOf(each);
  return only?.kind === 'block' && !other ? statementsOf(only) : statementsOf(each);
}

/** The next case starts by replacing what this one has just set, or by throwing. */
function undoes(last: Node, next: Node): boolean {
  const target = last.kind === 'assign' ? child(last, 'target') : undefined;
  if (next.kind === 'throw') return /^(assign|call|await)$/.test(last.kind);
  return (
    !!target &&
    !codeOf(target).endsWith('[]') &&
    next.op === '=' &&
    keyOf(child(next, 'target')) === keyOf(target) &&
    !mentions(child(next, 'value'), target)
  );
}

function runsOn(choice: Node): Match[] {
  const cases = choice.children.filter((each) => each.modifiers.includes('fallthrough') && bodyOf(each).length > 0);
  const open = cases.slice(0, -1).filter((each) => !leaves(each));
  return open.flatMap((each) => {
    const following = cases[cases.indexOf(each) + 1];
    const [last, next] = [bodyOf(each).at(-1), following && bodyOf(following)[0]];
    if (!last || !next || !/^(assign|call|await)$/.test(last.kind)) return [];
    // A comment or a marker between the two says that it is meant.
    const gap = choice.program.text.slice(last.start, next.start);
    if (/\/[/*]|#|fall|exit|abort|die\b|fatal|unreachable|throw|error|usage/i.test(gap)) return [];
    const isAlike = last.kind === 'call' && next.kind === 'call' && last.name === next.name;
    const isSlip = undoes(last, next) || (open.length === 1 && cases.length > FEWEST_OTHERS && isAlike);
    return isSlip ? matchAt(last, { label: child(each, 'condition') ?? 'default', next }) : [];
  });
}

export const missingBreak = sourceTool(
  'missing-break',
  'A case runs on into the next one, which undoes or repeats its work.',
  (program, code) => (program.language === 'go' ? [] : code.all('switch').flatMap(runsOn)),
);

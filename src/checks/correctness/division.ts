import { excerpt } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { decidedBy, isCaught } from '../faults/control.ts';
import { isCall, numberOf, sizedBy } from '../faults/expression.ts';
import { guardsAt } from '../faults/guards.ts';
import { divisorOf } from '../faults/hazards.ts';
import { isC, judged, matchAt, sourceTool } from '../match.ts';
import { nullnessOf } from '../faults/nullness.ts';
import { originOf, usesBefore } from '../faults/variables.ts';
import { isInput } from '../faults/vocabulary.ts';

const PARSES_A_NUMBER = /^(int|parseInt|parseLong|Atoi|Parse|to_i|toInt|intval)$/;
/** There, a division by zero gives a number. */
const FORGIVING = new Set(['javascript', 'typescript']);

function riskOf(program: Program, divisor: Node): { why: string; sure: boolean } | undefined {
  const origin = originOf(divisor);
  if (numberOf(divisor) === 0 && !divisor.value?.includes('.')) return { why: 'it is zero', sure: true };
  if (isInput(origin) || isCall(origin, PARSES_A_NUMBER)) {
    return { why: 'it is read from input and not checked', sure: isC(program) };
  }
  const sized = sizedBy(origin);
  const unchecked = sized && guardsAt(sized, divisor).length === 0 && nullnessOf(program, sized) !== 'never';
  return unchecked ? { why: `\`${excerpt(program, sized)}\` may be empty`, sure: false } : undefined;
}

export const divisionByZero = sourceTool(
  'division-by-zero',
  'A divisor comes from input or is a size, and is not tested for zero.',
  (program) =>
    (FORGIVING.has(program.language) ? [] : program.all('binary')).flatMap((use) => {
      const divisor = divisorOf(use);
      const risk = divisor && riskOf(program, divisor);
      if (!risk || guardsAt(divisor).length > 0 || isCaught(use) || use.children[0]?.value?.includes('.')) return [];
      if (usesBefore(divisor, use).some((earlier) => decidedBy(earlier.parent ?? earlier))) return [];
      const question = `Can \`${excerpt(program, divisor)}\` be zero when \`${excerpt(program, use)}\` runs?`;
      return [matchAt(program, use, { use, divisor, why: risk.why }, judged(risk.sure, question))];
    }),
);

import type { Node } from '../../languages/program.ts';
import { changesBetween, isTested } from '../../semantic/conditions.ts';
import { originOf } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { decidedBy, isCall, numberOf, sidesOf, sizedBy } from '../../semantic/expressions.ts';
import { nullnessOf } from '../../semantic/nullness.ts';
import { divisorOf } from '../../semantic/preconditions.ts';
import { isCaught } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { usesAfter, usesBefore } from '../../semantic/uses.ts';
import { changedCode } from '../changed-code.ts';
import { isC, isScript, judged, matchAt, quote } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import { isInput } from '../shared/c-library.ts';
import { withoutRemovedChecks } from '../shared/removals.ts';
import type { Match } from '../tool.ts';

const PARSES_A_NUMBER = /^(int|parseInt|parseLong|Atoi|Parse|to_i|toInt|intval)$/;

interface Risk {
  why: string;
  sure: boolean;
}

function riskOf(divisor: Node): Risk | undefined {
  if (numberOf(divisor) === 0) return divisor.value?.includes('.') ? undefined : { why: 'it is zero', sure: true };
  const origin = originOf(divisor);
  if (isInput(origin) || isCall(origin, PARSES_A_NUMBER)) {
    return { why: 'it is read from input and not checked', sure: isC(divisor) };
  }
  const sized = sizedBy(origin);
  const isUnchecked = sized && !isTested(sized, divisor) && nullnessOf(sized) !== 'never';
  return isUnchecked ? { why: `\`${quote(sized)}\` may be empty`, sure: false } : undefined;
}

/** A test for zero that only comes after the division. */
function lateTestOf(divisor: Node, use: Node): Risk | undefined {
  if (divisor.kind !== 'name' || /float|double|f\d\d/i.test(typeOf(divisor)?.name ?? '')) return undefined;
  const late = usesAfter(divisor, use).find(({ parent }) => {
    const isZeroTest = /^([!=]==?|>|<=)$/.test(parent?.op ?? '') && sidesOf(parent)[1]?.value === '0';
    return isZeroTest && parent?.parent?.kind !== 'loop';
  });
  const isSameValue = late && dominates(use, late) && !changesBetween(divisor, use, late);
  return isSameValue ? { why: `it is tested only afterwards, on line ${late.line}`, sure: true } : undefined;
}

function riskyDivision(use: Node): Match[] {
  const divisor = divisorOf(use);
  const risk = divisor && (lateTestOf(divisor, use) ?? riskOf(divisor));
  if (!risk || isTested(divisor) || isCaught(use) || use.children[0]?.value?.includes('.')) return [];
  if (usesBefore(divisor, use).some((earlier) => decidedBy(earlier.parent ?? earlier))) return [];
  const question = `Can \`${quote(divisor)}\` be zero when \`${quote(use)}\` runs?`;
  return [matchAt(use, { use, divisor, why: risk.why }, judged(risk.sure, question))];
}

export const divisionByZero = moduleTool(
  'division-by-zero',
  'A divisor comes from input, is a size, or is tested for zero only afterwards.',
  (module) => {
    // In JavaScript, a division by zero gives a number.
    if (isScript(module.program.root)) return [];
    const matches = changedCode(module.source).all('binary').flatMap(riskyDivision);
    return withoutRemovedChecks(module, 'removed-zero-check', matches, 'divisor');
  },
);

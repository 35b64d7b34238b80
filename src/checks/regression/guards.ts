import { children, excerpt, find, functionName, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import type { Property } from '../faults/claims.ts';
import { decidedBy, dominates, isCaught, isJump, statementOf } from '../faults/control.ts';
import { argumentsOf, dressed, isLogical, keyOf, rootOf, sidesOf, wordOf } from '../faults/expression.ts';
import { type Guard, guardsAt } from '../faults/guards.ts';
import { type Hazard, type Need, dereferenceOf, hazardsOf } from '../faults/hazards.ts';
import { capture, isC, isDynamic, judged, rewrite } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { definitionOf, nullnessOf } from '../faults/nullness.ts';
import { nodesBetween, nodesOf } from '../faults/scope.ts';
import {
  NEARBY,
  changesBetween,
  declarationOf,
  originOf,
  parameterOf,
  typeOf,
  usesAfter,
  usesBefore,
  writesBefore,
} from '../faults/variables.ts';
import {
  type Edit,
  changedElsewhere,
  editTool,
  isAddedElsewhere,
  isIsolated,
  isSlight,
  isSmall,
  lossOf,
} from './edit.ts';
import { headLineOf, runsOf } from './lines.ts';

type Fault = 'null' | 'bounds' | 'zero' | 'type';

/** The properties that meet each need. */
const MEETS: Record<Need, Property[]> = {
  present: ['present', 'truthy', 'typed', 'held'],
  passed: ['present', 'truthy'],
  held: ['held', 'truthy', 'present'],
  filled: ['filled'],
  floored: ['floored'],
  capped: ['capped'],
  nonzero: ['nonzero', 'truthy'],
  typed: ['typed'],
};
const FAULTS: Record<Need, Fault> = {
  present: 'null',
  passed: 'null',
  held: 'null',
  filled: 'bounds',
  floored: 'bounds',
  capped: 'bounds',
  nonzero: 'zero',
  typed: 'type',
};
const STATES: Record<Fault, string> = {
  null: 'null or missing',
  bounds: 'empty or out of range',
  zero: 'zero',
  type: 'of another type',
};

function meets(program: Program, need: Need, { property }: Guard): boolean {
  const emptyIsFalse = program.language === 'python' || program.language === 'php';
  return MEETS[need].includes(property) || (need === 'filled' && property === 'truthy' && emptyIsFalse);
}

function protectionOf(
  program: Program,
  use: Node,
  { need, value }: Hazard,
): Pick<Guard, 'test' | 'property' | 'asserted'> | undefined {
  if (use.op === '?.' && need === 'present') return { test: use, property: 'present', asserted: false };
  return guardsAt(value, use).find((guard) => meets(program, need, guard));
}

function isStillProtected(edit: Edit, use: Node, hazard: Hazard): boolean {
  const tolerated =
    hazard.need === 'held' && (use.parent?.op === '??' || /^(isset|empty)$/.test(use.parent?.name ?? ''));
  const guards = guardsAt(hazard.value, use);
  // Any new test of the value may be the old one in other words.
  const reworded = (guard: Guard): boolean => !edit.twins.has(guard.test);
  return (
    tolerated ||
    guards.some(
      (guard) =>
        meets(edit.after, hazard.need, guard) ||
        (reworded(guard) && (guard.property === 'checked' || FAULTS[hazard.need] === 'bounds')),
    )
  );
}

/** The old code relied on the value anyway, so its test could never fail. */
function wasUsedUntested(edit: Edit, value: Node, test: Node): boolean {
  const statement = statementOf(test);
  return [...usesBefore(value, test), ...usesAfter(value, statement)].some((other) => {
    const use = dereferenceOf(edit.before, other);
    if (!use || guardsAt(value, use).length > 0) return false;
    if (use.start < test.start) return dominates(use, test) && !changesBetween(value, use.end, test);
    const follows = statementOf(use).parent === statement.parent && !nodesBetween(statement, use).some(isJump);
    return follows && !find(statement, isJump) && !changesBetween(value, test.end, use);
  });
}

/** The function that is given the value tests it for itself. */
function isTestedByCallee(program: Program, call: Node, value: Node): boolean {
  const definition = definitionOf(program, call);
  const parameter = children(definition, 'parameter')[argumentsOf(call).indexOf(dressed(value))];
  const [first] = parameter ? usesAfter({ ...parameter, kind: 'name' }, parameter) : [];
  return !!first && (!!decidedBy(first) || sidesOf(first.parent).some(({ kind }) => kind === 'null'));
}

function testsOrSets(word: string): RegExp {
  const before = String.raw`(!|\b(if|unless|not|assert\w*|require\w*|isset)\b)[ (]*[\w.$@>-]{0,80}`;
  return new RegExp(String.raw`\b${word}(\(\))?\s*([?:;<>=]|!=|&[&.]|\|\||is\b|\.nil)|${before}\b${word}\b(?![.(])`);
}

/** The change also touches where the value comes from, or tests it in another place. */
function isProvidedFor(edit: Edit, older: Node, newer: Node, test: Node): boolean {
  const isNew = (node: Node | undefined): boolean => !!node && node.kind !== 'loop' && !edit.twins.has(node);
  const writes = [newer, rootOf(newer)].flatMap((value) => writesBefore(value, newer));
  const rewritten = [...writes, ...writesBefore(older, test)].some(isNew);
  const parameter = parameterOf(rootOf(newer));
  const handedOn = usesBefore(newer, newer).some((other) => other.role === 'argument' && isNew(other.parent));
  const word = wordOf(newer);
  const origin = originOf(newer);
  return (
    rewritten ||
    handedOn ||
    isNew(parameter) ||
    (!!parameter && isAddedElsewhere(edit, functionName(edit.newer) ?? '')) ||
    changedElsewhere(edit, 'added', word).some(({ text }) => testsOrSets(word).test(text)) ||
    (origin?.kind === 'call' && isAddedElsewhere(edit, wordOf(origin)))
  );
}

function isSure(edit: Edit, { need, value }: Hazard, property: Property, test: Node): boolean {
  const { after } = edit;
  const nullness = FAULTS[need] === 'null' ? nullnessOf(after, value) : 'unknown';
  if (nullness === 'never') return false;
  if (need === 'passed')
    return property === 'present' && isIsolated(edit) && !(after.language === 'kotlin' && nullness === 'nullable');
  if (need === 'present' && property === 'typed') return isDynamic(after) && isIsolated(edit);
  if (need === 'floored' && /^(u\w*\d|unsigned|size_t|usize|uint)/.test(typeOf(declarationOf(value)))) return false;
  if (need === 'typed' && (isC(after) || after.language === 'typescript')) return false;
  if (isCaught(value)) return isIsolated(edit);
  return nullness === 'nullable' || isSlight(edit) || (isSmall(edit) && (test.op === '?.' || isLogical(test.parent)));
}

interface Loss {
  fault: Fault;
  match: Match;
}

function lossAt(edit: Edit, oldUse: Node, use: Node, hazard: Hazard): Loss | undefined {
  const value = edit.twins.get(hazard.value);
  const guard = value && protectionOf(edit.before, oldUse, { ...hazard, value });
  if (!value || !guard || isStillProtected(edit, use, hazard) || (isCaught(use) && !isCaught(oldUse))) return undefined;
  const { test, property } = guard;
  const fault = property === 'typed' ? 'type' : FAULTS[hazard.need];
  if (hazard.need !== 'held' && fault === 'null' && wasUsedUntested(edit, value, test)) return undefined;
  if (hazard.need === 'passed' && isTestedByCallee(edit.after, use, hazard.value)) return undefined;

  const captures = capture(edit.after, {
    value: hazard.value,
    use,
    check: excerpt(edit.before, test.parent?.op === '!' ? test.parent : test),
  });
  const kept = edit.twins.get(test);
  const sure =
    (!guard.asserted || !!kept) &&
    isSure(edit, hazard, property, test) &&
    !isProvidedFor(edit, value, hazard.value, test);
  const question = `Can \`${captures.value}\` be ${STATES[fault]} when \`${captures.use}\` runs?`;
  const onEditedLine =
    test === oldUse ||
    kept ||
    (headLineOf(runsOf(edit.revision.file), oldUse.line).changed && oldUse.line - test.line <= 1);
  const fix = test === oldUse ? rewrite(edit.after, use, textOf(edit.before, oldUse)) : undefined;
  return {
    fault,
    match: lossOf(edit, test, { captures, ...judged(sure, question), fix }, onEditedLine ? use : undefined),
  };
}

const lossesOf = memo((edit: Edit): Loss[] => {
  const losses = new Map<string, Loss>();
  const tries = new Map<string, number>();
  for (const use of nodesOf(edit.newer)) {
    const oldUse = edit.twins.get(use);
    for (const hazard of oldUse ? hazardsOf(edit.after, use) : []) {
      const key = `${FAULTS[hazard.need]} ${keyOf(hazard.value)}`;
      const known = losses.get(key);
      if (known?.match.certainty === 'likely' || (tries.get(key) ?? 0) > NEARBY) continue;
      const loss = oldUse && lossAt(edit, oldUse, use, hazard);
      if (loss) tries.set(key, (tries.get(key) ?? 0) + 1);
      if (loss && (!known || loss.match.certainty === 'likely')) losses.set(key, loss);
    }
  }
  return [...losses.values()];
});

function removedCheck(fault: Fault): ReturnType<typeof editTool> {
  return editTool(
    `removed-${fault}-check`,
    `A value lost the test that kept it from being used while ${STATES[fault]}.`,
    (edit) => lossesOf(edit).flatMap((loss) => (loss.fault === fault ? loss.match : [])),
  );
}

export const guardTools = (['null', 'bounds', 'zero', 'type'] as const).map(removedCheck);

import { structuralChanges } from '../../compare/functions.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { fill, keywordOf } from '../../project/arguments.ts';
import { type Module, type Site, callersOf } from '../../project/index.ts';
import { parametersOf } from '../../semantic/functions.ts';
import { child, functionName } from '../../syntax/nodes.ts';
import { quote } from '../match.ts';
import type { Match } from '../tool.ts';
import { andMore, codeAt, isCallWritten, modulesTool, placeAt, stepAt } from './change.ts';
import { hasPlainSignature, misfit, plainCallee } from './wrong-arguments.ts';

const MOST_FUNCTIONS = 10;

function isOptional(parameter: Node): boolean {
  return (
    !!child(parameter, 'value') ||
    parameter.modifiers.some((modifier) => /^(optional|rest|keywords|block)$/.test(modifier))
  );
}

/** Every old call still fits, so none has to be looked for. */
function isCompatible(older: Node, newer: Node): boolean {
  const [was, is] = [parametersOf(older), parametersOf(newer)];
  const shape = (parameter: Node): string =>
    [parameter.name, ...parameter.modifiers.filter((each) => /^(keyword|rest)/.test(each))].join();
  const isKept = (parameter: Node, index: number): boolean => {
    const now = is[index];
    return !!now && shape(now) === shape(parameter) && (isOptional(now) || !isOptional(parameter));
  };
  return was.every(isKept) && is.slice(was.length).every(isOptional);
}

/** An argument that went to one parameter and now goes to another, though the first is still there. */
function shifted(call: Node, older: Node, newer: Node): string | undefined {
  const now = fill(call, newer);
  const receivers = new Map(
    [...now.given].flatMap(([parameter, values]) => values.map((value) => [value, parameter] as const)),
  );
  const names = new Set(parametersOf(newer).map(keywordOf));
  for (const [parameter, [value]] of now.spread ? [] : fill(call, older).given) {
    const [name, receiver] = [keywordOf(parameter), value && receivers.get(value)];
    // An argument named after its new parameter shows that the old order was the fault.
    const isCorrected = receiver && value?.name?.replace(/^\$/, '') === keywordOf(receiver);
    if (name && names.has(name) && receiver?.name && keywordOf(receiver) !== name && !isCorrected) {
      return `passes \`${name}\` in its old position, where \`${keywordOf(receiver)}\` now is`;
    }
  }
  return undefined;
}

/** A compiler finds a call that no longer fits, but not one whose arguments changed places and kept their types. */
function staleness(call: Site, older: Node, newer: Node): string | undefined {
  if (isCallWritten(call) || plainCallee(call)?.node !== newer || misfit(call.node, older)) return undefined;
  const isChecked = !traitsOf(newer).dynamic;
  return shifted(call.node, older, newer) ?? (isChecked ? undefined : misfit(call.node, newer));
}

function compare(before: Module, after: Module): Match[] {
  const changes = structuralChanges(before.program, after.program).filter(({ kind, before: older, after: newer }) => {
    if (kind !== 'signature' || !older || !newer || isCompatible(older, newer)) return false;
    const names = parametersOf(newer).map(({ name }) => name);
    const isReordered = parametersOf(older).some(
      ({ name }, index) => name && names.includes(name) && names[index] !== name,
    );
    return (traitsOf(newer).dynamic || isReordered) && hasPlainSignature({ module: before, node: older });
  });
  return changes.slice(0, MOST_FUNCTIONS).flatMap(({ before: older, after: newer }) => {
    if (!older || !newer) return [];
    const stale = callersOf({ module: after, node: newer }).items.flatMap((call) => {
      const reason = staleness(call, older, newer);
      return reason ? { call, reason } : [];
    });
    const [first] = stale;
    if (!first) return [];
    const was = parametersOf(older);
    const changed = parametersOf(newer).find(({ name }, index) => name !== was[index]?.name);
    return {
      line: (changed ?? parametersOf(newer)[0] ?? newer).line,
      captures: {
        function: functionName(newer) ?? '',
        call: codeAt(first.call),
        place: placeAt(first.call, after) + andMore(stale),
        reason: first.reason,
      },
      certainty: 'likely',
      flow: stale.slice(0, 5).map(({ call, reason }) => stepAt(call, after, reason)),
      removed: [
        {
          line: older.line,
          code: was.map((each) => quote(each)).join(', '),
          note: 'were its parameters',
        },
      ],
    };
  });
}

export const staleCaller = modulesTool(
  'stale-caller',
  'A function has new parameters, and a call in any file still fits only the old ones.',
  compare,
);

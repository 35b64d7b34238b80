import { structuralChanges } from '../../compare/functions.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, type Site, callersOf } from '../../project/index.ts';
import { isAsync } from '../../semantic/functions.ts';
import { enclosing, functionName } from '../../syntax/nodes.ts';
import { andMore, codeAt, hasWrittenLine, isWritten, modulesTool, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { failureOfResult, isPrepared } from './calls.ts';
import { compilerChecksNull } from './compiler.ts';
import { nullWord } from './report.ts';
import { nullReturnIn } from './returns.ts';

const MOST_FUNCTIONS = 5;

/** The uses of a function's result that the change left as they were, and that nothing tests. */
function trustingUses(fn: Site): Site[] {
  return callersOf(fn, { skipsTests: true }).items.flatMap((call) => {
    const isResult = !isAsync(fn.node) || call.node.parent?.kind === 'await';
    const failure = isResult && !isWritten(call) && !isPrepared(call.node) ? failureOfResult(call.node) : undefined;
    return failure ? { module: call.module, node: failure.use } : [];
  });
}

function compare(before: Module, after: Module): Match[] {
  const isReturned = (node: Node): boolean => hasWrittenLine(after, node.line) && !!enclosing(node, 'return');
  const functions = new Set(
    after.program
      .all('null')
      .filter(isReturned)
      .map((node) => enclosing(node, 'function')),
  );
  if (functions.size === 0 || compilerChecksNull(after)) return [];
  const changes = structuralChanges(before.program, after.program).filter((change) => functions.has(change.after));
  return changes.slice(0, MOST_FUNCTIONS).flatMap(({ before: older, after: newer }): Match[] => {
    if (!older || !newer) return [];
    const fn = { module: after, node: newer };
    const returned = nullReturnIn(fn, { isAwaited: true });
    if (returned?.module !== after || returned.node.kind !== 'null' || !isWritten(returned)) return [];
    const uses = nullReturnIn({ module: before, node: older }, { isAwaited: true }) ? [] : trustingUses(fn);
    const [first] = uses;
    if (!first) return [];
    const captures = {
      function: functionName(newer) ?? '',
      result: `${nullWord(newer)} ${returned.when}`.trim(),
      use: codeAt(first),
      place: placeAt(first, after) + andMore(uses),
    };
    const flow = uses.slice(0, 5).map((use) => stepAt(use, after, 'uses the result with no test'));
    return [{ line: returned.node.line, captures, certainty: 'likely', flow }];
  });
}

export const newNullResult = modulesTool(
  'new-null-result',
  'A function can now return null, and a caller in any file uses its result with no test.',
  compare,
);

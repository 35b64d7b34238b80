import { type EditTool, editTool } from './edit-tool.ts';
import { type Fault, STATES, lossesOf } from './lost-guards.ts';

function removedCheck(name: string, fault: Fault): EditTool {
  return editTool(name, `A value lost the test that kept it from being used while ${STATES[fault]}.`, (edit) =>
    lossesOf(edit).flatMap((loss) => (loss.fault === fault ? loss.match : [])),
  );
}

/** These share one analysis, and differ only in what the test ruled out. */
export const removedChecks = [
  removedCheck('removed-null-check', 'null'),
  removedCheck('removed-bounds-check', 'bounds'),
  removedCheck('removed-zero-check', 'zero'),
  removedCheck('removed-type-check', 'type'),
];

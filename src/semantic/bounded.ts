import { memo } from '../core/memo.ts';

/** How many variables, fields and calls one question may pass through. */
const DEEPEST = 40;

/**
 * Memoises a function that follows values from one node to another. A cycle, or a chain longer than the limit, gives
 * `unknown`, so the stack stays shallow whatever the code.
 */
export function bounded<Key extends object, Result>(
  unknown: Result,
  compute: (key: Key) => Result,
): (key: Key | undefined) => Result {
  const cellOf = memo<Key, { started: boolean; result: Result }>(() => ({ started: false, result: unknown }));
  let depth = 0;
  return (key) => {
    if (!key) return unknown;
    const cell = cellOf(key);
    if (cell.started || depth >= DEEPEST) return cell.result;
    cell.started = true;
    depth++;
    try {
      return (cell.result = compute(key));
    } finally {
      depth--;
    }
  };
}

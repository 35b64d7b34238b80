import type { RE2JS } from 're2js';

let engine: typeof RE2JS | undefined;

/** Must precede the use of any pattern that is not trusted. */
export async function loadLinearEngine(): Promise<void> {
  engine ??= (await import('re2js')).RE2JS;
}

/** A team's pattern runs on RE2, so that no text in a pull request can make it slow. */
export function linearRegex(pattern: string, { multiline = false } = {}): RE2JS {
  if (!engine) throw new Error('The pattern engine is not loaded');
  return engine.compile(pattern, multiline ? engine.MULTILINE : 0);
}

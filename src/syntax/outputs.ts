import { UNESCAPED } from '../languages/program.ts';
import { type Draft, addModifiers, draft, inRole, named, withRole } from '../languages/shapes/index.ts';
import type { Output } from '../languages/templates/index.ts';
import { countWhile } from '../core/order.ts';

/** `value` as `@unescaped(value)`, in the same place. */
function unescaped(value: Draft, { byDefault, deferred }: Partial<Output> = {}): Draft {
  const { role } = value;
  const callee = withRole('callee', named('name', UNESCAPED, { ...value, end: value.start, endLine: value.line }));
  const call = named('call', UNESCAPED, value, [callee, withRole('argument', value)]);
  if (byDefault) call.op = 'default';
  if (!deferred) return withRole(role, call);
  const render = draft('function', 'render', value, [withRole('body', call)]);
  addModifiers(render, ['lambda']);
  return withRole(role, render);
}

/** Rails marks a value as safe where it is used. */
function markSafeValue(call: Draft): void {
  const callee = inRole(call, 'callee');
  const holder = call.name === 'html_safe' ? callee : call.name === 'raw' && callee?.kind === 'name' ? call : undefined;
  const at = holder?.children.findIndex(({ role }) => role === 'object' || role === 'argument') ?? -1;
  if (holder && at >= 0) holder.children[at] = unescaped(holder.children[at] as Draft);
}

/** Passes what a template prints unescaped to one function, so that every analysis sees a call. */
export function markOutputs(root: Draft, outputs: readonly Output[], isRuby: boolean): void {
  const sorted = outputs.toSorted((a, b) => a.start - b.start);
  const visit = (node: Draft, isPrinted: boolean): void => {
    node.children = node.children.map((child) => {
      const output = sorted[countWhile(sorted, ({ start }) => start <= child.start) - 1];
      const isValue = !isPrinted && output !== undefined && child.end <= output.end && child.kind !== 'block';
      visit(child, isPrinted || isValue);
      if (isRuby && child.kind === 'call') markSafeValue(child);
      return isValue ? unescaped(child, output) : child;
    });
  };
  visit(root, false);
}

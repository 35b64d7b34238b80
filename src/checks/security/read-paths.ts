import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { holderOf, isCall } from '../../semantic/expressions.ts';
import { children } from '../../syntax/nodes.ts';
import type { Sink } from '../../taint/sinks.ts';

const PROBES = /^(exists|file_exists|is_?file|is_?dir|l?stat)(Sync)?$/i;

function isRead(path: Node): boolean {
  const [first, mode] = children(path.parent, 'argument');
  if (first !== path) return false;
  return (
    isCall(path.parent, PROBES) || (isCall(path.parent, /^open$/i) && (!mode || /^r[bt]?$/.test(mode.value ?? '')))
  );
}

/** The path that a sink takes or joins is only probed or read, so nothing is written there. */
export function isOnlyRead({ kind, node, inputs }: Sink): boolean {
  if (kind !== 'join') return inputs.every(isRead);
  const binding = bindingOf(holderOf(node));
  const uses = binding && isLocal(binding) ? binding.references.filter(({ role }) => role !== 'target') : [node];
  return uses.length > 0 && uses.every(isRead);
}

import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { argumentsOf, methodCalledOn, sizedBy, unwrap } from '../../semantic/expressions.ts';
import { writerOf } from '../../semantic/uses.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isScript, matchAt, sourceTool } from '../match.ts';
import { isPlainLocal, readsOf } from '../shared/reads.ts';
import type { Match } from '../tool.ts';

const COLLECTION =
  /^((Weak|Hash|Tree|LinkedHash|ConcurrentHash)?(Map|Set)|(Array|Linked)?List|Dictionary|set|dict|list|mutable(List|Map|Set)Of|make)$/;
const LOOKS_UP =
  /^(get|has|includes|indexOf|contains(Key)?|Contains(Key)?|TryGetValue|include\?|key\?|forEach|each|items|values|keys|join|isEmpty)$/;
const EMPTIES = /^(delete|clear|remove|Remove|Clear)$/;

function isEmptyCollection(value: Node): boolean {
  if (value.kind === 'call')
    return (
      COLLECTION.test(value.name ?? '') &&
      (value.op === 'new' || !receiverOf(value)) &&
      (value.name === 'make'
        ? /^make\(map/.test(codeOf(value))
        : argumentsOf(value).length === 0 && value.children.every(({ role }) => role))
    );
  return /^(\[\]|\{\}|array\(\))$/.test(codeOf(value));
}

function looksUp(use: Node): boolean {
  const outer = use.parent;
  if (!outer) return false;
  if (outer.kind === 'loop' || /^(not )?in$/.test(outer.op ?? '')) return true;
  if (outer.kind === 'index' && use.role === 'object')
    return outer.role !== 'object' && !writerOf(outer) && use.program.language !== 'cpp';
  if (outer.name === 'in_array') return true;
  return LOOKS_UP.test(methodCalledOn(use)?.name ?? '') || (!!sizedBy(outer) && outer.role !== 'target');
}

function neverFilled(assign: Node): Match[] {
  const [target, value] = [child(assign, 'target'), child(assign, 'value')];
  if (target?.kind !== 'name' || !value || !isEmptyCollection(unwrap(value))) return [];
  const binding = bindingOf(target);
  if (binding?.definitions.length !== 1) return [];
  const { text, embedded } = assign.program;
  const isPrivate =
    assign.modifiers.includes('private') ||
    (isScript(assign) &&
      !embedded &&
      binding.kind === 'variable' &&
      !assign.modifiers.includes('export') &&
      /^(import|export) /m.test(text));
  if (!(isLocal(binding) ? isPlainLocal(binding) : isPrivate) || child(assign, 'annotation')) return [];
  const uses = readsOf(binding);
  const read = uses.find(looksUp);
  if (!read || !uses.every((use) => looksUp(use) || EMPTIES.test(methodCalledOn(use)?.name ?? ''))) return [];
  // A mention that the bindings do not explain may fill it.
  const scope = codeOf(isLocal(binding) ? binding.scope : assign.program.root);
  const mentions = scope.match(/[\w$]+/g)?.filter((word) => word === binding.name || word === `$${binding.name}`);
  return (mentions?.length ?? 0) > uses.length + 1
    ? []
    : [matchAt(read, { collection: target, line: `${assign.line}` })];
}

export const unfilledCollection = sourceTool(
  'unfilled-collection',
  'A collection is read, and nothing ever adds to it.',
  (_, code) => code.all('assign').flatMap(neverFilled),
);

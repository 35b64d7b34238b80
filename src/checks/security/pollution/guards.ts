import { soundsLikeKeyCheck } from '../../../frameworks/guesses.ts';
import type { Node } from '../../../languages/program.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { argumentsOf, rootOf } from '../../../semantic/expressions.ts';
import { functionsOf } from '../../../semantic/functions.ts';
import { child, contains, find, receiverOf, walk } from '../../../syntax/nodes.ts';
import { codeOf } from '../../match.ts';

/** How well dangerous keys are kept out. `partial` lets `constructor.prototype` through. */
export type Guard = 'none' | 'partial' | 'full';

const MAX_HELPERS = 40;

/** The functions, with the helpers and constants that they use. */
function withHelpers(functions: Node[]): Node[] {
  const reached = new Set(functions);
  for (const place of reached) {
    if (reached.size > MAX_HELPERS) break;
    walk(place, (node) => {
      const named =
        node.kind === 'name' ? (bindingOf(node)?.definitions ?? []).flatMap(({ value }) => value ?? []) : [];
      for (const value of node.role === 'callee' ? [...named, ...functionsOf(node)] : named)
        if (!contains(place, value)) reached.add(value);
    });
  }
  return [...reached];
}

/** A test that another file defines, and whose name says that it judges keys. */
function isOutsideCheck(call: Node): boolean {
  const callee = child(call, 'callee');
  const subject = /^(has|includes|indexOf|test)$/.test(call.name ?? '') ? receiverOf(call) : callee;
  return soundsLikeKeyCheck(subject?.name) && functionsOf(callee).length === 0;
}

/** `objects` are the names of what is walked. Stepping only into their own properties never reaches a prototype. */
export function guardOf(functions: Node[], objects: ReadonlySet<string | undefined>): Guard {
  const code = withHelpers(functions);
  const mentions = (word: RegExp): boolean =>
    code.some((place) => find(place, ({ kind, value = '' }) => /^(string|regex)$/.test(kind) && word.test(value)));
  const has = (test: (call: Node) => boolean): boolean =>
    functions.some((place) => find(place, (node) => node.kind === 'call' && test(node)));
  const isOwnCheck = (call: Node): boolean =>
    /hasOwn|^(_\.)?has(\.call)?$|\bhop\b/i.test(codeOf(child(call, 'callee') ?? call)) &&
    [receiverOf(call), argumentsOf(call)[0]].some((it) => it && objects.has(rootOf(it).name));
  if (has(isOwnCheck) || has(isOutsideCheck)) return 'full';
  if (!mentions(/__proto__/)) return 'none';
  return mentions(/constructor|prototype/) || has(({ name = '' }) => name.includes('isPlain')) ? 'full' : 'partial';
}

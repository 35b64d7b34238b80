import type { Node } from '../languages/program.ts';
import { type Site, classOf, memberOf } from '../project/index.ts';
import { unitOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { dominates } from '../semantic/dominance.ts';
import { resultsOf } from '../semantic/functions.ts';
import { child, receiverOf, walk } from '../syntax/nodes.ts';
import type { Mask } from './kinds.ts';
import { matchesAt } from './match.ts';
import { modelsOf } from './models.ts';
import { operandsOf } from './operands.ts';
import { constraintOfWord } from './schemas.ts';

/** The maps of rules that apply where a request is read: from earlier calls, and from the `rules` of its own class. */
function ruleMapsAt({ module, node }: Site): Node[] {
  const maps: Node[] = [];
  walk(unitOf(node), (call) => {
    const [hit] = call.kind === 'call' ? matchesAt('ruleLists', call) : [];
    if (hit && (call === node || dominates(call, node))) maps.push(...operandsOf(call, hit.pattern));
  });
  const request = receiverOf(node) ?? child(node, 'object');
  const owner = request && classOf(module, request);
  const method = owner && memberOf(owner, 'rules');
  return [...maps, ...(method?.kind === 'function' ? resultsOf(method.node) : [])].map((map) => originOf(map));
}

/** `'required|in:a,b'` and `['required', Rule::in(…)]` both give `required` and `in`. */
function wordsOf(rules: Node): string[] {
  if (rules.kind === 'list' || rules.kind === 'map') return rules.children.flatMap(wordsOf);
  const text = rules.kind === 'call' ? rules.name : constantOf(rules);
  return typeof text === 'string' ? text.split('|').map((rule) => rule.replace(/:.*/, '')) : [];
}

/** The sinks that a request's field is safe for because of a list of rules. `path` is what is read from the source. */
export function checkedByRules(source: Site, path: readonly string[]): Mask {
  const { node } = source;
  const { validator } = modelsOf(node.program.language).frameworks.find((it) => it.validator?.rules) ?? {};
  if (!validator) return 0;
  const own = node.kind === 'member' ? node.name : child(node, 'key')?.value;
  const field = [...(own ? [own] : []), ...path].join('.');
  return ruleMapsAt(source)
    .flatMap(
      (map) =>
        child(
          map.children.find(({ name }) => name === field),
          'value',
        ) ?? [],
    )
    .flatMap(wordsOf)
    .reduce((mask, word) => mask | (constraintOfWord(validator, word, []) ?? 0), 0);
}

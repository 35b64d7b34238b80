import type { Node } from '../languages/program.ts';
import { type Site, valueOf } from '../project/index.ts';
import { constantOf } from '../semantic/constants.ts';
import { argumentsOf, unwrap } from '../semantic/expressions.ts';
import { qualifiedName } from '../semantic/names.ts';
import { child, receiverOf } from '../syntax/nodes.ts';
import { patternOf, safeWhenMatching } from './characters.ts';
import { BUILT_IN, type Mask, NUMBER, maskOf } from './kinds.ts';
import { modelsOf, owns } from './models.ts';
import { operandsAt } from './operands.ts';
import type { Route } from './routes/declarations.ts';
import type { ValidatorModel } from './schema.ts';

/** A schema of a validation library, as the calls that build it, innermost first. */
interface Chain {
  validator: ValidatorModel;
  calls: Site[];
}

const MAX_STEPS = 30;
const MAX_DEPTH = 6;
/** Text of any content is at least no object. */
export const TEXT: Mask = maskOf('nosql');

function chainOf(schema: Site): Chain | undefined {
  const calls: Site[] = [];
  let site: Site | undefined = schema;
  for (let steps = 0; site && steps < MAX_STEPS; steps++) {
    const { module }: Site = site;
    const node = unwrap(site.node);
    if (node.kind === 'call') {
      calls.unshift({ module, node });
      const inner = receiverOf(node) ?? child(node, 'callee');
      site = inner && { module, node: inner };
      continue;
    }
    const name = qualifiedName(node) ?? '';
    const library = modelsOf(node.program.language).frameworks.find((it) => it.validator && owns(it, name));
    if (library?.validator && !name.includes('()')) return { validator: library.validator, calls };
    const value = valueOf(module, node);
    site = value?.node === node ? undefined : value;
  }
  return undefined;
}

export function isSchema(site: Site): boolean {
  return site.node.kind === 'call' && !!chainOf(site);
}

/** What one word of a validation library leaves of a value. `given` are its arguments. */
export function constraintOfWord(validator: ValidatorModel, word: string, given: Node[]): Mask | undefined {
  if (validator.number?.includes(word)) return NUMBER;
  if (validator.closed?.includes(word)) return BUILT_IN;
  if (!validator.pattern?.includes(word)) return validator.text?.includes(word) ? TEXT : undefined;
  const [first] = given;
  const pattern = patternOf(first?.kind === 'pair' ? child(first, 'value') : first);
  // Java's annotations match the whole text.
  return (
    TEXT | safeWhenMatching(pattern ?? '', /^(java|kotlin|csharp)$/.test(first?.program.language ?? '') ? '^$' : '')
  );
}

function entryOf({ module, node }: Site, key: string | undefined): Site | undefined {
  const map = node.kind === 'map' ? { module, node } : valueOf(module, node);
  const entry = map?.node.kind === 'map' ? map.node.children.find(({ name }) => name === key) : undefined;
  const value = child(entry, 'value');
  return map && value && { module: map.module, node: value };
}

function constraintOfChain({ validator, calls }: Chain, path: readonly string[], depth: number): Mask | undefined {
  let mask: Mask | undefined;
  const [key, ...rest] = path;
  for (const { module, node } of calls) {
    const [word, given] = [node.name ?? '', argumentsOf(node)];
    const inner = (schema: Node, at: readonly string[]): Mask | undefined =>
      constraintOfSchema({ module, node: schema }, at, depth + 1);
    if (validator.object?.includes(word)) {
      const entry = given[0] && entryOf({ module, node: given[0] }, key);
      if (entry) mask = constraintOfSchema(entry, rest, depth + 1);
    } else if (validator.list?.includes(word)) {
      if (given[0]) mask = inner(given[0], rest);
    } else if (validator.optional?.includes(word)) {
      for (const part of given) mask = either(mask, inner(part, path));
    } else {
      // A later word such as `or` lets any text through again.
      const own = constraintOfWord(validator, word, given);
      mask = own === TEXT && !validator.pattern?.includes(word) ? TEXT : either(mask, own);
    }
  }
  return mask;
}

function either(one: Mask | undefined, other: Mask | undefined): Mask | undefined {
  return one === undefined ? other : one | (other ?? 0);
}

/** The sinks that a field is safe for once the schema has accepted it. Undefined where the schema does not say. */
function constraintOfSchema(schema: Site, path: readonly string[], depth = 0): Mask | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const chain = chainOf(schema);
  if (chain) return constraintOfChain(chain, path, depth);
  const entry = entryOf(schema, path[0]);
  return entry && constraintOfSchema(entry, path.slice(1), depth + 1);
}

export interface Parsed {
  data: Node;
  /** The same field, in the data. */
  path: readonly string[];
  cleans: Mask | undefined;
}

/** If the call applies a schema to data, what is known of this field of its result. */
export function parsedBy({ module, node }: Site, path: readonly string[]): Parsed | undefined {
  const parsers = modelsOf(node.program.language).table('parsers');
  for (const { pattern, tag } of parsers.match([{ path: `local.${node.name}`, guess: false }])) {
    const [[schema], [data]] = [
      operandsAt(node, pattern.operands[0] ?? ''),
      operandsAt(node, pattern.operands[1] ?? ''),
    ];
    const chain = schema && data && chainOf({ module, node: schema });
    if (!chain || !data || chain.validator !== tag.meaning || chain.calls.length === 0) continue;
    const wrapper = chain.validator.wraps?.[node.name ?? ''];
    if (wrapper && path[0] !== wrapper) return undefined;
    const inner = wrapper ? path.slice(1) : path;
    return { data, path: inner, cleans: constraintOfChain(chain, inner, 0) };
  }
  return undefined;
}

/**
 * What a route's middleware does to a field of the request, such as `['query', 'page']`. A schema that is handed to
 * middleware of the project's own is `probably` applied.
 */
export function checkedByRoute(
  { module, middleware }: Route,
  path: readonly string[],
): { cleans: Mask; probably: Mask } {
  const [part, ...field] = path;
  const verdict = { cleans: 0, probably: 0 };
  const open: Site[] = middleware.map((node) => ({ module, node }));
  for (const [count, site] of open.entries()) {
    if (count > 4 * MAX_STEPS) break;
    const { module: home, node } = (site.node.kind === 'call' ? undefined : valueOf(site.module, site.node)) ?? site;
    if (node.kind === 'list' || node.op === '...')
      open.push(...node.children.map((it) => ({ module: home, node: it })));
    if (node.kind !== 'call') continue;
    const chain = chainOf({ module: home, node });
    const first = chain?.calls[0]?.node;
    const checked = chain?.validator.middleware?.[first?.name ?? ''];
    const name = child(first, 'argument');
    if (chain && name && (checked === part || checked === '*') && constantOf(name) === field.join('.'))
      verdict.cleans |= constraintOfChain(chain, [], 0) ?? 0;
    for (const schema of chain ? [] : argumentsOf(node)) {
      const given = { module: home, node: schema };
      verdict.probably |= constraintOfSchema(given, path) ?? constraintOfSchema(given, field) ?? 0;
    }
  }
  return verdict;
}

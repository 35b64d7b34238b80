import type { Node } from '../../languages/program.ts';
import type { Module, Site } from '../../project/index.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { nodesOf } from '../../semantic/uses.ts';
import { child, children, contains, enclosing, find, functionName } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';
import { hasWrittenLine, modulesTool, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';

const LEAST = 3;
const MOST_FILES = 6;

/** A class and its fields, or an enum and its values. */
interface Members {
  owner: Node;
  nodes: Map<string, Node>;
}

/** The members that a change added to a class that had others. */
interface Growth {
  owner: Node;
  kept: string[];
  added: [string, Node][];
}

function membersOf(owner: Node): Members {
  const declared = statementsOf(child(owner, 'body')).filter(
    ({ kind, modifiers }) =>
      kind === 'assign' && (isEnum(owner) || !modifiers.some((it) => /static|const|transient/.test(it))),
  );
  const all = [...children(owner, 'parameter'), ...declared];
  return { owner, nodes: new Map(all.map((node) => [node.name ?? child(node, 'target')?.name ?? '', node])) };
}

function isEnum(owner: Node): boolean {
  return owner.op === 'enum' || children(owner, 'base').some(({ name }) => name?.endsWith('Enum'));
}

function growthOf(before: Module, after: Module): Growth[] {
  return after.program.all('class').flatMap((owner) => {
    if (!hasWrittenLine(after, owner.line, owner.endLine)) return [];
    const [old, twin] = before.program.all('class').filter(({ name, op }) => name === owner.name && op === owner.op);
    if (!old || twin) return [];
    const [older, newer] = [membersOf(old).nodes, membersOf(owner).nodes];
    const kept = [...older.keys()].filter((name) => newer.has(name));
    const added = [...newer].filter(([name]) => name && !older.has(name));
    return added.length > 0 && kept.length >= LEAST && kept.length === older.size ? { owner, kept, added } : [];
  });
}

function omission(
  module: Module,
  { owner, kept }: Growth,
  [member, node]: [string, Node],
  site: Site,
  what: string,
): Match {
  return {
    line: node.line,
    certainty: 'likely',
    captures: { member, owner: owner.name ?? '', count: `${kept.length}`, what, place: placeAt(site, module) },
    flow: [stepAt(site, module, 'lists all the others')],
  };
}

const LISTS_FIELDS =
  /\b(equals?|eq|hash|compare|copy|clone|dup\w*|reset|clear|merge|swap|assign|(de)?seriali[sz]e|(un)?marshal|(to|from|as) (json|dict|map|array|hash|parcel)|parcel)\b|^operator$/;

function forgottenFields(module: Module, growth: Growth): Match[] {
  const { owner, kept, added } = growth;
  const plain = (name: string): string => wordsOf(name);
  const isOwn = (definition: Node): boolean =>
    contains(owner, definition) ||
    enclosing(definition, 'class')?.name === owner.name ||
    !!child(definition, 'object')?.children.some(({ value }) => value?.replace('*', '') === owner.name);
  return module.program.all('function').flatMap((definition) => {
    const name = functionName(definition) ?? '';
    if (!LISTS_FIELDS.test(wordsOf(name)) || !isOwn(definition)) return [];
    const mentioned = new Set(nodesOf(definition).map((node) => plain(node.name ?? '').replace(/^(get|set|is) /, '')));
    const lists = (field: string): boolean => mentioned.has(plain(field).replace(/^is /, ''));
    if (!kept.every(lists)) return [];
    const forgotten = added.filter(
      ([field, node]) => !lists(field) && !child(node, 'body') && !/cache|lock|mutex/i.test(codeOf(node)),
    );
    return forgotten.map((field) => omission(module, growth, field, { module, node: definition }, `\`${name}\``));
  });
}

export const forgottenField = modulesTool(
  'forgotten-field',
  'A new field is left out of a method that copies, compares, serialises or resets all the others.',
  (before, after) =>
    growthOf(before, after).flatMap((growth) => (isEnum(growth.owner) ? [] : forgottenFields(after, growth))),
);

/** The names that a switch's cases or a table's keys mention. Empty for a switch whose default handles the rest. */
function listedBy(node: Node): Set<string | undefined> {
  const fallback = node.children.find(
    (it) =>
      it.kind === 'case' && /^(_|else)?$/.test(child(it, 'condition')?.name ?? (child(it, 'condition') ? '?' : '')),
  );
  if (fallback && !find(fallback, ({ kind, name }) => kind === 'throw' || name === 'panic')) return new Set();
  const keys = node.children.flatMap((item) => children(item, node.kind === 'switch' ? 'condition' : 'key'));
  const values = keys.flatMap((key) => (key.kind === 'list' ? key.children : key));
  return new Set(values.filter(({ kind }) => node.kind === 'switch' || kind === 'member').map(({ name }) => name));
}

function unhandledValues(module: Module, growth: Growth): Match[] {
  const { owner, kept, added } = growth;
  // These compilers refuse a match that is not exhaustive.
  if (/^(rust|kotlin)$/.test(module.program.language)) return [];
  const rarest = kept.toSorted((a, b) => b.length - a.length)[0] ?? '';
  const homes = new Set([module, ...module.project.modulesWith(rarest, module, MOST_FILES).items]);
  const sites = [...homes]
    .filter(({ program }) => program.text.includes(owner.name ?? ''))
    .flatMap((home) =>
      [...home.program.all('switch'), ...home.program.all('map')].map((node) => ({ module: home, node })),
    );
  return added.flatMap((value) => {
    const site = sites.find(({ node }) => {
      const listed = listedBy(node);
      const around = enclosing(node, 'function') ?? node;
      return kept.every((name) => listed.has(name)) && !find(around, ({ name }) => name === value[0]);
    });
    return site ? omission(module, growth, value, site, site.node.kind === 'switch' ? 'switch' : 'table') : [];
  });
}

export const unhandledValue = modulesTool(
  'unhandled-value',
  'A new value of an enum is left out of a switch or a table that lists all the others.',
  (before, after) =>
    growthOf(before, after).flatMap((growth) => (isEnum(growth.owner) ? unhandledValues(after, growth) : [])),
);

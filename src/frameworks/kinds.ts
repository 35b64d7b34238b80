/** Where untrusted data enters, as a message describes it. */
export const SOURCES = {
  request: 'request data',
  page: 'data from the address bar or another window',
  archive: "an archive entry's name",
  stored: 'text that someone else wrote',
  parameter: "a public function's parameter",
  unknown: 'text of unknown origin',
  custom: 'data that this rule follows',
} as const;
export type SourceKind = keyof typeof SOURCES;

/** What untrusted data can become. */
export const SINK_KINDS = [
  'shell',
  'command',
  'program',
  'option',
  'arguments',
  'environment',
  'sql',
  'statement',
  'nosql',
  'query',
  'code',
  'template',
  'reflection',
  'deserialise',
  'path',
  'join',
  'upload',
  'view',
  'html',
  'markup',
  'url',
  'redirect',
  'regex',
  'size',
  'key',
  'session',
  'custom',
] as const;
export type SinkKind = (typeof SINK_KINDS)[number];

/** A set of sink kinds, one bit each. */
export type Mask = number;

/** Text that is built for another kind of sink, and is safe when it would be safe there. */
export const BUILT_FOR: Partial<Record<SinkKind, SinkKind>> = {
  markup: 'html',
  statement: 'sql',
  join: 'path',
  command: 'shell',
  arguments: 'option',
};

export function maskOf(...kinds: SinkKind[]): Mask {
  return kinds.reduce((mask, kind) => mask | (1 << SINK_KINDS.indexOf(BUILT_FOR[kind] ?? kind)), 0);
}

/** Leaves out `custom`: only a rule's own sanitisers make a value safe for its own sinks. */
export const BUILT_IN: Mask = maskOf(...SINK_KINDS) & ~maskOf('custom');

/** A number can still be too large. */
export const NUMBER: Mask = BUILT_IN & ~maskOf('size');

/** Sanitisers that are enough in most places: they escape SQL's `quotes`, write `json`, or take out HTML's `tags`. */
export const PARTIAL_SANITISERS = ['quotes', 'json', 'tags'] as const;
export type PartialSanitiser = (typeof PARTIAL_SANITISERS)[number];

/** Their bits follow those of the sinks. */
export function markOf(sanitiser: PartialSanitiser): Mask {
  return 1 << (SINK_KINDS.length + PARTIAL_SANITISERS.indexOf(sanitiser));
}

/** What a library function does with data. The comment gives the operands that its pattern selects, in order. */
export const EFFECTS = [
  'same', // values: the result is one of them
  'passes', // values: the result holds their text
  'decodes', // value: as `passes`, and undoes escaping
  'captures', // text, pattern: the result holds what the pattern's groups match
  'capturesInto', // target, text, pattern: the target receives that
  'concat', // texts
  'format', // template, values
  'replace', // text, pattern, replacement: every occurrence
  'replaceFirst', // as `replace`, but once unless the pattern has the flag g
  'path', // parts of a path
  'rootedPath', // as `path`, and `..` cannot climb above a leading /
  'join', // list, separator
  'list', // items
  'map', // none: an empty map
  'extended', // list, items: a longer copy
  'get', // container, key, default
  'element', // container: any one item
  'keys', // object
  'entries', // object: its keys and values, in pairs
  'add', // list, items
  'addAll', // list, lists
  'prepend', // list, items
  'append', // builder, texts
  'put', // container, key, value
  'remove', // container, key
  'fill', // target, values: the target receives them
  'print', // target, template, values
  'appendFormat', // builder, template, values: the result is the text that it gets
  'each', // container: the callback receives its items
  'transform', // container: as `each`, and the result holds what the callback returns
  'filter', // container: the result holds the items that the callback accepts
  'then', // value: the callback receives it, and the result is what the callback returns
] as const;
export type Effect = (typeof EFFECTS)[number];

/** What a library function tests, with its operands. */
export const CHECKS = [
  'equals', // value, value
  'contains', // container or text, item
  'position', // as `contains`, but gives an index
  'prefix', // text, prefix
  'suffix', // text, suffix
  'search', // pattern, text: matches anywhere
  'matchesStart', // pattern, text
  'matchesWhole', // pattern, text
  'every', // container: the callback accepts every item
  'some', // container: the callback accepts an item
  'valid', // value: true only for harmless text
  'invalid', // value: false only for harmless text
  'local', // address or path: true only if it stays on this site, or in its folder
  'parses', // value: fails unless it is harmless
  'confines', // path: fails unless it lies in its folder
] as const;
export type Check = (typeof CHECKS)[number];

import { child, children, dottedName } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import { HARMLESS, PASSES_ON, SELECTS_PART, anyName, probablyPassesOn, sanitises } from './names.ts';
import { appended, formatted, isTaggedTemplate, listJoined } from './strings.ts';
import { characterTest, hazardsDisarmed } from './tokens.ts';
import { CLEAN, GAP, type Value, allTaints, constant, derived, either, element, field, joined } from './value.ts';
import { BUILT_IN, maskOf } from './vocabulary.ts';

/** What is known at a call. */
export interface Call {
  node: Node;
  name: string;
  /** The object that a method is called on. */
  owner: Node | undefined;
  receiver: Value;
  given: Value[];
  /** What its callbacks return. */
  produced: Value;
  /** In this language `replace` needs no flag to replace every occurrence. */
  replacesAll: boolean;
}

const PATH_MODULE = anyName('_?(u?path.*|filepath|posix|win32|file|fs|url|node_?path)');

const inputs = ({ receiver, given, produced }: Call): Value[] => [receiver, ...given, produced];
const harmless = (call: Call): Value => derived(inputs(call), 2, BUILT_IN);
const ownerIs = ({ owner }: Call, names: RegExp): boolean => names.test(owner?.name ?? '');

/** What a call gives, by its name. The first that has an answer counts. */
const EFFECTS: [RegExp, (call: Call) => Value | undefined | false][] = [
  [HARMLESS, harmless],
  [anyName('valueOf'), (call) => call.given.length > 0 && !ownerIs(call, /^String$/) && harmless(call)],
  [anyName('get'), (call) => children(call.node, 'argument').some(isNumericType) && harmless(call)],
  [/parse|^from|^new$/i, (call) => ownerIs(call, /date|time|instant|duration|uuid|guid|decimal/i) && harmless(call)],
  [/parse|load/i, (call) => isSchema(call.owner) && derived(inputs(call), 2)],
  [anyName('new'), (call) => ownerIs(call, /^Command$/) && joined(call.given, GAP)],
  [anyName('of'), (call) => ownerIs(call, /^(List|Set|Stream)$/) && joined(call.given, GAP)],
  [anyName('append array_merge listOf arrayOf asList vec!'), ({ given }) => joined(given, GAP)],
  [anyName('s?n?printf format!? formatted errorf'), format],
  [anyName('fprintf'), ({ given: [, template = CLEAN, ...values] }) => formatted(template, values)],
  [anyName('(str_i?|preg_)?replace.* g?sub!?'), replace],
  [
    anyName('clean normalize normpath'),
    ({ given }) => !!given[0]?.text?.startsWith('/') && derived(given, 0, maskOf('path')),
  ],
  [anyName('join resolve combine file path get of joinpath urljoin createRelative'), joinPath],
  [anyName('join(ToString)? implode'), joinList],
  [anyName('resolve joinpath'), ({ receiver, given }) => given.length > 0 && joined([receiver, ...given], '/')],
  [anyName('concat plus'), ({ receiver, given }) => appended(receiver, ...given)],
  [anyName('map flatMap then collect reduce let'), ({ given, produced }) => given.length > 0 && produced],
  [anyName('get(list|all|Parameter)? fetch param FormValue Query'), property],
  [anyName('get fetch getOrDefault'), ({ receiver, given }) => either(element(receiver), derived(given, 2))],
  [/^read.*(file|dir|link)/i, (call) => derived(inputs(call), 2)],
  [SELECTS_PART, (call) => !!call.owner && !ownerIs(call, /^(Object|_|Array)$/) && part(call)],
  [PASSES_ON, passOn],
];

const effectsByName = new Map<string, (typeof EFFECTS)[number][1][]>();
const MAX_REMEMBERED_NAMES = 10_000;

/** The result of a call whose code is not in this file. */
export function libraryResult(call: Call): Value {
  const { node, name, receiver, given, produced } = call;
  if (isTaggedTemplate(node)) return (/raw|dent/i.test(name) && given[0]) || CLEAN;
  // A string's own `encode` only turns it into bytes, and `html.escape` knows only HTML.
  if (name === 'encode' && allTaints(receiver).length > 0) return derived([receiver]);
  if (/^(escape|encode)$/i.test(name) && ownerIs(call, /html|markupsafe|cgi|^(he|_)$/i))
    return derived(given, 1, maskOf('html'));
  if (inputs(call).every((value) => value.text === undefined && allTaints(value).length === 0)) return CLEAN;
  for (const effect of effectsOf(name)) {
    const result = effect(call);
    if (result) return result;
  }
  const isGetter = /^get[A-Z]/.test(name) && given.length === 0;
  return either(derived([receiver, produced], isGetter ? 0 : 1), derived(given, probablyPassesOn(name) ? 1 : 2));
}

function effectsOf(name: string): (typeof EFFECTS)[number][1][] {
  let effects = effectsByName.get(name);
  if (!effects) {
    const cleaned = sanitises(name);
    effects = cleaned
      ? [(call) => derived(inputs(call), 1, cleaned)]
      : EFFECTS.flatMap(([names, effect]) => (names.test(name) ? [effect] : []));
    if (effectsByName.size >= MAX_REMEMBERED_NAMES) effectsByName.clear();
    effectsByName.set(name, effects);
  }
  return effects;
}

function format({ receiver, given }: Call): Value {
  return receiver.text === undefined ? formatted(given[0] ?? CLEAN, given.slice(1)) : formatted(receiver, given);
}

function replace(call: Call): Value {
  const { node, name, owner, receiver, given, produced } = call;
  const subjectFirst = ownerIs(call, /^(strings|Regex|StringUtils)$/);
  const subject = (subjectFirst ? given[0] : !owner || owner.name === 're' ? given[2] : receiver) ?? CLEAN;
  const pattern = children(node, 'argument')[subjectFirst ? 1 : 0];
  const sought = pattern?.kind === 'list' ? pattern.children.map((item) => item.value).join('|') : pattern?.value;

  let takes = (character: string): boolean => !!sought?.split('|').includes(character);
  if (pattern?.kind === 'regex') takes = characterTest(sought ?? '');
  else if (/all|sub|preg/i.test(name)) takes = characterTest(unquoted(sought ?? ''));
  const everywhere = call.replacesAll || /all/i.test(name) || (pattern?.kind === 'regex' && pattern.op?.includes('g'));

  const kept = derived([subject], sought === undefined ? 1 : 0, everywhere && sought ? hazardsDisarmed(takes) : 0);
  const inserted = derived([...given.filter((value) => value !== subject).slice(1), produced], 1);
  return either({ ...kept, text: subject.text }, joined([constant(subject.text ?? ''), inserted]));
}

/** A pattern that was written as a string: without PHP's delimiters, and with its backslashes single. */
function unquoted(pattern: string): string {
  return pattern.replace(/^([/#~])(.+)\1[a-z]*$/, '$2').replaceAll('\\\\', '\\');
}

function joinPath(call: Call): Value | undefined {
  const { name, owner, given } = call;
  if (owner ? !ownerIs(call, PATH_MODULE) : given.length < 2) return undefined;
  const path = joined(given, '/');
  // Node's and Go's joins drop any `..` that would lead above the root. Python's `os.path.join` does not.
  const rooted = given[0]?.text === '/' && /^join$/i.test(name) && !child(owner, 'object');
  return rooted ? derived([path], 0, maskOf('path')) : path;
}

/** The list is the receiver in some languages and an argument in others. */
function joinList({ name, owner, receiver, given: [first = CLEAN, second] }: Call): Value {
  const separatorFirst = owner?.kind === 'string' || name === 'implode' || owner?.name === 'String';
  const [one, other] = second ? [first, second] : [receiver, first];
  return separatorFirst ? listJoined(other, one.text) : listJoined(one, other.text);
}

function property({ receiver, given: [key] }: Call): Value | undefined {
  return key?.text !== undefined && key.taints.length === 0 ? field(receiver, key.text) : undefined;
}

function part({ receiver, given }: Call): Value {
  return either({ ...derived([receiver]), text: receiver.text }, derived(given, 2));
}

function passOn(call: Call): Value {
  const { name, receiver, given } = call;
  const cleaned = /^(str(ing)?|toString)$/i.test(name) ? maskOf('nosql') : 0;
  return {
    ...derived(inputs(call), 0, cleaned),
    text: receiver.text ?? (given.length === 1 ? given[0]?.text : undefined),
  };
}

/** As in `args.get("page", type=int)`. */
function isNumericType(argument: Node): boolean {
  return argument.kind === 'pair' && /^(int|float|bool)$/.test(child(argument, 'value')?.name ?? '');
}

function isSchema(owner: Node | undefined): boolean {
  return /schema|^z\./i.test(dottedName(child(owner, 'callee') ?? owner) ?? '');
}

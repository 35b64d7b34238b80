import { child, children, dottedName, receiverOf } from '../../syntax/nodes.ts';
import type { Node } from '../../syntax/program.ts';
import { characterTest, hazardsDisarmed } from './tokens.ts';
import { CLEAN, GAP, type Value, constant, derived, either, element, field, joined, mapTaints } from './value.ts';
import { BUILT_IN, type Mask, maskOf } from './vocabulary.ts';

/** What is known at a call. */
export interface Call {
  node: Node;
  receiver: Value;
  given: Value[];
  /** What its callbacks return. */
  produced: Value;
}

/** Libraries in every language name these jobs alike, so one list serves them all. */
const SANITISERS: [RegExp, Mask][] = [
  [/^(un|de)(escape|quote|code)|decode|unescape|unsafe|html_safe|mark_safe|SafeString/i, 0],
  [
    /(escape|encode|saniti[sz]e|strip|clean|safe).*(html|xml|xss|tags|attr)|(html|xml|xss).*(escape|encode|saniti[sz]e|entit|special)|^(h|xss|esc_\w+)$|purify|(replace|escape|encode)_?entities/i,
    maskOf('html'),
  ],
  [/(escape|quote).*regex|regex.*(escape|quote)|preg_quote|QuoteMeta/i, maskOf('regex')],
  [
    /(url|uri|query|path)_?(encode|escape)|(encode|escape)_?(url|uri)|urlencode/i,
    maskOf('html', 'url', 'redirect', 'path', 'code'),
  ],
  [/(safe|saniti[sz]e|secure).*(name|path|file|dir)/i, maskOf('path', 'upload', 'shell', 'program', 'option')],
  [/shell|shlex/i, maskOf('shell', 'program')],
  [/^(base_?name|get_?(file|base)_?name|file_name|Base)$/i, maskOf('path')],
  [/^(stringify|dumps|json_encode|to_?json|Marshal|inspect|repr)$/i, maskOf('code', 'html', 'nosql', 'deserialise')],
  [/escape|saniti[sz]|quote|encode|slug|secure|safe|valid|clean(?!$)|addslashes|^filter_(var|input)$|^esc$/i, BUILT_IN],
];
const HARMLESS =
  /^(parse_?(int|float|long|double|bool|uint)\w*|(to_?|as_?)?(int|integer|long|float|double|bool|boolean|number|i|f)(val|32|64|OrNull)?|atoi|atol|len|length|size(of)?|count|round|floor|ceil|abs|min|max|uuid|\w*hash\w*|md5\w*|sha\d*|hex\w*|\w*digest|isset|empty|typeof|is[A-Z_]\w*|has[A-Z_]?\w*|exists?\w*|contains\w*|includes?\??|\w*index_?of|str(len|pos|cmp)|(starts?|ends?)_?with\??|equals\w*|compare\w*|test|matches|date\w*|strftime|\w*time\w*|toFixed|toISOString|ext(name|ension)?|url_for|reverse|createElement|\w+\?)$/i;
const PASSES_ON =
  /^(str(ing)?|to_?s(tr(ing)?)?|to_owned|as_(str|ref|bytes)|c_str|into|from|value_?of|unwrap\w*|expect|[lr]?(trim|strip)\w*|chomp|(to_?|str_?to)?(locale)?(lower|upper|down|up)_?(case)?|sub_?(str(ing)?)?|slice|split\w*|explode|un(escape|quote)\w*|\w*(decode|unescape)\w*|stripslashes|normali[sz]e|normpath|abs(olute)?_?path|expand\w*|real_?path|get(absolute|canonical)?(path|file)|to(path|file|uri|url)|clean|dir(name)?|parse(_?(url|qs))?|urlparse|loads|url|uri|file|path(buf)?|of|get(bytes|ordefault|first|string)?|fetch|first|last|pop|shift|next|or_?else|read\w*|text|json|keys|values|items|entries|list|dict|tuple|sorted|sort|filter|assign|clone|copy|to_?(array|list)|as_?list|list_?of|array_?of|string_?(builder|buffer|reader)|new(reader|buffer\w*)|\w*(stream|reader))$/i;
/** The arguments of these methods pick a part of the object, and are no part of the result. */
const ONLY_SELECTS = /^(values|keys|items|filter|first|last|pop|shift|next|sort|slice|expect|to_?dict)$/i;
const PROBABLY_PASSES_ON =
  /path|url|uri$|name|dir$|string|text|format|parse|resolve|merge|extend|default|convert|map|wrap|prefix|suffix|cmd|command|args|template|^(to|as)[A-Z_]/i;
const LOOKS_UP =
  /^(find|query|select|load|lookup|fetch|get|exec|run|call|request|send|create|insert|update|save|delete|open|read|stat|require|render|list|search|where)/i;
const PATH_JOIN = /^(join|resolve|combine|file|path|get|of|joinpath|urljoin|createRelative)$/i;
const PATH_MODULE = /^_?(u?path\w*|paths|filepath|posix|win32|file|fs|url|node_?path)$/i;
const FORMAT = /^(s?n?printf|format!?|formatted|sprintf|errorf)$/i;
const PLACEHOLDER = /%[-+#\d.]*(?:\(\w+\))?[a-z]|\{[\w:!?.]*\}/i;

/** The hazards that a function's name says it removes. */
export function sanitises(name: string): Mask {
  return SANITISERS.find(([pattern]) => pattern.test(name))?.[1] ?? 0;
}

/** The same, for a function that is applied to each item of a list. */
export function mapsAway(name: string): Mask {
  return HARMLESS.test(name) ? BUILT_IN : sanitises(name);
}

/** Puts the values in a format string's places. A number's place takes in no text. */
export function formatted(template: Value, values: readonly Value[]): Value {
  const places = template.text?.match(new RegExp(PLACEHOLDER, 'gi')) ?? [];
  const [first = '', ...between] = template.text?.split(PLACEHOLDER) ?? [];
  const rest = values.length === 1 ? values[0] : undefined;
  const parts = between.flatMap((text, index) => {
    const named = /[a-z_]\w+/i.exec(places[index] ?? '')?.[0];
    const value =
      (named && values.find((it) => it.fields?.has(named))?.fields?.get(named)) ||
      (values[index] ?? (rest ? element(rest) : CLEAN));
    return [/^%.*[dfxqIL]$/.test(places[index] ?? '') ? CLEAN : value, constant(text)];
  });
  // A database driver's `format` escapes what it puts in place of each `?`.
  const unplaced = between.length === 0 && !template.text?.includes('?') ? values : [];
  return either(joined([constant(first), ...parts, ...unplaced]), derived([template]));
}

function replaced({ node, receiver, given, produced }: Call, global: boolean): Value {
  const written = children(node, 'argument');
  const isFunction = !receiverOf(node) || /^(re|strings|Regex|StringUtils)$/.test(receiverOf(node)?.name ?? '');
  const subjectAt = /^(strings|Regex|StringUtils)$/.test(receiverOf(node)?.name ?? '') ? 0 : 2;
  const pattern = written[isFunction && subjectAt === 0 ? 1 : 0];
  const subject = isFunction ? (given[subjectAt] ?? CLEAN) : receiver;
  const everywhere = global || (pattern?.kind === 'regex' && !!pattern.op?.includes('g'));
  const text = pattern?.kind === 'list' ? pattern.children.map((item) => item.value).join('|') : pattern?.value;
  const isRegex = pattern?.kind === 'regex' || /all|sub|preg/i.test(node.name ?? '');
  const test = isRegex
    ? characterTest(pattern?.kind === 'regex' ? (text ?? '') : unquoted(text ?? ''))
    : (character: string) => !!text?.split('|').includes(character);
  const cleaned = everywhere && text ? hazardsDisarmed(test) : 0;
  const inserted = given.filter((value) => value !== subject).slice(1);
  const kept = { ...derived([subject], text === undefined ? 1 : 0, cleaned), text: subject.text };
  return either(kept, joined([constant(subject.text ?? ''), derived([...inserted, produced], 1)]));
}

function listJoined(list: Value, separator: string): Value {
  const spelled = mapTaints(list, (taint) => ({
    ...taint,
    direct: false,
    lead: (taint.lead ?? `\0${separator}`).replaceAll(GAP, separator),
  }));
  return { ...spelled, text: list.text?.replaceAll(GAP, separator) };
}

/** The result of a call whose code is not in this file. */
export function libraryResult(call: Call, replacesAll: boolean): Value {
  const { node, receiver, given, produced } = call;
  const name = node.name ?? '';
  const owner = receiverOf(node);
  const [first = CLEAN, second] = given;
  const inputs = [receiver, ...given, produced];

  if (isTaggedTemplate(node)) return /raw|dent/i.test(name) ? first : CLEAN;
  if (owner?.name === 'Command') return joined(given, GAP);
  const cleaned = sanitises(name);
  if (cleaned) return derived(inputs, 1, cleaned);
  const converts =
    name === 'valueOf' ? given.length > 0 && owner?.name !== 'String' : children(node, 'argument').some(isNumericType);
  if (converts || HARMLESS.test(name)) return derived(inputs, 2, BUILT_IN);
  if (
    /parse|load/i.test(name) &&
    /schema|^z\./i.test(dottedName(owner?.kind === 'call' ? child(owner, 'callee') : owner) ?? '')
  )
    return derived(inputs, 2);
  if (name === 'of' && /^(List|Set|Stream)$/.test(owner?.name ?? '')) return joined(given, GAP);
  // Cleaning a path that starts at the root leaves no `..` in it.
  if (/^(Clean|normalize|normpath)$/.test(name) && first.text?.startsWith('/'))
    return derived([first], 0, maskOf('path'));
  if (FORMAT.test(name))
    return receiver.text === undefined ? formatted(first, given.slice(1)) : formatted(receiver, given);
  if (/^((str_i?|preg_)?replace\w*|g?sub!?)$/i.test(name)) return replaced(call, replacesAll || /all/i.test(name));
  if (PATH_JOIN.test(name) && (PATH_MODULE.test(owner?.name ?? '') || (!owner && given.length > 1))) {
    const path = joined(given, '/');
    // Node's and Go's joins drop any `..` that would lead above the root. Python's `os.path.join` does not.
    return first.text === '/' && /^[jJ]oin$/.test(name) && !child(owner, 'object')
      ? derived([path], 0, maskOf('path'))
      : path;
  }
  if (/^(join(ToString)?|implode)$/i.test(name)) {
    // The list is the receiver in some languages and an argument in others.
    const separatorFirst = owner?.kind === 'string' || name === 'implode' || owner?.name === 'String';
    const [one, other] = second ? [first, second] : [receiver, first];
    return separatorFirst ? listJoined(other, one.text ?? ' ') : listJoined(one, other.text ?? ' ');
  }
  if (/^(resolve|joinpath)$/.test(name) && given.length > 0) return joined([receiver, ...given], '/');
  if (/^(append|array_merge|listOf|arrayOf|asList|vec!)$/.test(name) && (!owner || name === 'asList'))
    return joined(given, GAP);
  if (/^(concat|append|plus)$/i.test(name))
    return joined([receiver, ...given], receiver.text?.includes(GAP) ? GAP : '');
  if (/^(map|flatMap|then|collect|reduce|let|select)$/i.test(name) && children(node, 'argument').some(isCallback))
    return produced;
  if (
    /^(get(list|all)?|fetch|param|getParameter|FormValue|Query)$/i.test(name) &&
    first.text !== undefined &&
    first.taints.length === 0
  ) {
    return field(receiver, first.text);
  }
  if (/^(get|fetch|getOrDefault)$/i.test(name)) return either(element(receiver), derived(given, 2));
  if (/^read/i.test(name) && /file|dir|link/i.test(name)) return derived(inputs, 2);
  if (owner && ONLY_SELECTS.test(name) && !/^(Object|_|Array)$/.test(owner.name ?? '')) {
    return either({ ...derived([receiver]), text: receiver.text }, derived(given, 2));
  }
  if (PASSES_ON.test(name))
    return {
      ...derived(inputs, 0, /^(str(ing)?|toString)$/i.test(name) ? maskOf('nosql') : 0),
      text: receiver.text ?? (given.length === 1 ? first.text : undefined),
    };
  const probably = (PROBABLY_PASSES_ON.test(name) && !LOOKS_UP.test(name)) || /^get\w*(path|url|name)$/i.test(name);
  return either(
    derived([receiver, produced], /^get[A-Z]/.test(name) && given.length === 0 ? 0 : 1),
    derived(given, probably ? 1 : 2),
  );
}

function isCallback(argument: Node): boolean {
  return argument.kind === 'function' || argument.kind === 'name' || !!child(argument, 'object');
}

/** The tag gets the text and the values apart, so it can escape them. */
export function isTaggedTemplate(call: Node): boolean {
  const template = child(call, 'argument');
  return template?.kind === 'string' && template.end === call.end && template.syntax === 'template_string';
}

/** A pattern that was written as a string: without PHP's delimiters, and with its backslashes single. */
function unquoted(pattern: string): string {
  return pattern.replace(/^([/#~])(.+)\1[a-z]*$/, '$2').replaceAll('\\\\', '\\');
}

/** As in `args.get("page", type=int)`. */
function isNumericType(argument: Node): boolean {
  return argument.kind === 'pair' && /^(int|float|bool)$/.test(child(argument, 'value')?.name ?? '');
}

import { BUILT_IN, type Mask, maskOf } from './vocabulary.ts';

// Libraries in every language name these jobs alike, so one list serves them all.

/** Matches a whole name in any letter case. The alternatives are separated by spaces. */
export function anyName(...lines: string[]): RegExp {
  return new RegExp(`^(?:${lines.join(' ').replaceAll(' ', '|')})$`, 'i');
}

const PATH_LIKE = maskOf('path', 'upload', 'shell', 'program', 'option');

/** The first that fits counts. */
const SANITISERS: [RegExp, Mask][] = [
  [/unquote|decode|unescape|unsafe|html_safe|mark_safe|SafeString/i, 0],
  [/(escape|encode|saniti[sz]e|strip|clean|safe|replace).*(html|xml|xss|tags|attr|entities)/i, maskOf('html')],
  [/(html|xml|xss).*(escape|encode|saniti[sz]e|entit|special)|^(h|xss|esc_\w+)$|purify/i, maskOf('html')],
  [/(escape|quote).*regex|regex.*(escape|quote)|preg_quote|QuoteMeta/i, maskOf('regex')],
  [
    /(url|uri|query|path)_?(encode|escape)|(encode|escape)_?(url|uri)/i,
    maskOf('html', 'url', 'redirect', 'path', 'code'),
  ],
  [/(safe|saniti[sz]e|secure).*(name|path|file|dir)/i, PATH_LIKE],
  [/shell|shlex/i, maskOf('shell', 'program')],
  [anyName('base_?name get_?(file|base)_?name file_name base'), maskOf('path')],
  [
    anyName('stringify dumps json_encode to_?json marshal inspect repr'),
    maskOf('code', 'html', 'nosql', 'deserialise'),
  ],
  [/escape|saniti[sz]|quote|encode|slug|secure|safe|valid|clean(?!$)|addslashes|^filter_(var|input)$|^esc$/i, BUILT_IN],
];

/** The hazards that a function's name says it removes. */
export function sanitises(name: string): Mask {
  return SANITISERS.find(([pattern]) => pattern.test(name))?.[1] ?? 0;
}

/** The result is a number, a verdict, a digest or a date. */
export const HARMLESS = anyName(
  'parse_?(int|float|long|double|bool|uint).* (to_?|as_?)?(int|integer|long|float|double|bool|boolean|number|i|f)(val|32|64|OrNull)?',
  'atoi atol len length size(of)? count round floor ceil abs min max toFixed .*index_?of str(len|pos|cmp) compare.*',
  'isset empty typeof is(?!sue).+ has.+ exists?.* contains.* includes? (starts?|ends?)_?with equals.* test matches .+\\?',
  'uuid .*hash.* md5.* sha\\d* hex.* .*digest date.* strftime .*time.* toISOString',
  'ext(name|ension)? url_for reverse createElement',
);

/** The result holds its input's text. */
export const PASSES_ON = anyName(
  'str(ing)? to_?s(tr(ing)?)? to_owned as_(str|ref|bytes) c_str into from of value_?of unwrap.* or_?else',
  '[lr]?(trim|strip).* chomp (to_?|str_?to)?(locale)?(lower|upper|down|up)_?(case)? sub_?(str(ing)?)? split.* explode',
  'unquote.* .*(decode|unescape).* stripslashes parse(_?(url|qs))? urlparse loads text json get(bytes|first|string)',
  'normali[sz]e normpath abs(olute)?_?path expand.* real_?path get(absolute|canonical)?(path|file) clean dir(name)?',
  'to(path|file|uri|url) url uri file path(buf)? read.* string_?(builder|buffer) new(buffer.*|decoder) .*(stream|reader)',
  'keys values entries list dict tuple sorted filter slice assign clone copy to_?(array|list)',
);

/** The arguments of these methods pick a part of the object, and are no part of the result. */
export const SELECTS_PART = anyName('values keys items filter first last pop shift next sort slice expect to_?dict');

export const ADDS_ITEM = anyName(
  'push unshift add(All)? append extend insert put args? write(String)? push_(str|back)',
);
/** It changes at most a text's case or the space around it. */
export const COSMETIC = anyName('trim(Space)? strip (to_?|str_?to)?(lower|upper|down|up)_?(case)? str(ing)? toString');
export const FILLS_BUFFER = anyName('a?sn?printf str[nl]?(cpy|cat)');
export const NEVER_RETURNS = anyName('exit die abort panic!? bail! fatal.* halt');

/** Its callback is given the items of its object or argument. */
export const ITERATES = anyName(
  '.*each.* .*map(s|ped|Series|Limit|Values|_with_index)? filter find some every reduce select forIn forOwn walk',
  'then on let use also apply replace(All)? g?sub',
);

const RESHAPES =
  /path|url|uri$|name|dir$|string|text|format|parse|resolve|merge|extend|default|convert|map|wrap|fix$|cmd|command|args|template|^(to|as)[A-Z_]/i;
const LOOKS_UP =
  /^(find|query|select|load|lookup|fetch|get|exec|run|call|request|send|create|insert|update|save|delete|open|read|stat|require|render|list|search|where)/i;

/** Whether an unknown function sounds as if it reshapes its arguments, not as if it looks something up by them. */
export function probablyPassesOn(name: string): boolean {
  return (RESHAPES.test(name) && !LOOKS_UP.test(name)) || /^get\w*(path|url|name)$/i.test(name);
}

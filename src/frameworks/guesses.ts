import { BUILT_IN, type Mask, maskOf } from './kinds.ts';

// What a name suggests when its code cannot be read. A guess may lower the certainty of a path, and never clears it.

/** The first that fits counts. */
const SANITISERS: [RegExp, Mask][] = [
  [/unquote|decode|unescape|unsafe|html_safe|mark_safe|SafeString|invalid/i, 0],
  [/(escape|encode|saniti[sz]e|strip|clean|safe|replace).*(html|xml|xss|tags|attr|entities)/i, maskOf('html')],
  [/(html|xml|xss).*(escape|encode|saniti[sz]e|entit|special)|^(h|xss|esc_\w+)$|purify/i, maskOf('html')],
  [/(escape|quote).*regex|regex.*(escape|quote)/i, maskOf('regex')],
  [
    /(url|uri|query|path)_?(encode|escape)|(encode|escape)_?(url|uri)/i,
    maskOf('html', 'url', 'redirect', 'path', 'code'),
  ],
  [/(safe|saniti[sz]e|secure).*(name|path|file|dir)/i, maskOf('path', 'upload', 'shell', 'program', 'option')],
  [/shell|shlex/i, maskOf('shell', 'program')],
  [/escape|saniti[sz]|quote|encode|slug|secure|safe|valid|clean(?!$)|^esc$|hash|digest|uuid/i, BUILT_IN],
];

/** The sinks that a function's name says its result is safe for. */
export function soundsLikeSanitiser(name = ''): Mask {
  return SANITISERS.find(([pattern]) => pattern.test(name))?.[1] ?? 0;
}

const VALIDATOR =
  /valid|saniti[sz]|verif|safe|secure|allow|permit|trust|white_?list|protect|restrict|^(check|ensure|assert|guard|reject)|^is_?(numeric|number|int(eger)?|finite|(al)?(num|pha)\w*|digit|decimal|uuid|ip\w*|identifier|local\w*|sub\w+|child\w*|path_?in\w+|inside\w*|within\w*|under\w*|same_?(origin|host)\w*|relative\w*)$/i;
const REFUSAL =
  /invalid(?!ate)|unsafe|(black|block|deny|dis)_?(list|ed|allow)|forbid|illegal|malicious|travers|danger|^bad|^is_?private/i;
const TRIVIAL =
  /null|nil|empty|blank|exist|defined|type|string|array|object|function|state$|length|login|session|auth|permission|invalidate|log|mime|ext(ension)?s?$|^allowed_?file$|^assert$|^check(argument)?$/i;
/** A validator that is named for one sink says nothing of the others. */
const TOPICS: [RegExp, Mask][] = [
  [/path|dir(?!ect)|inside|within|under|child|travers/i, maskOf('path', 'upload')],
  [/origin|redirect|domain/i, maskOf('url', 'redirect')],
];

/** A list, a pattern or a test that names what is refused, and not what is allowed. */
export function soundsLikeRefusal(name = ''): boolean {
  return REFUSAL.test(name);
}

/** The sinks that a function's name says it checks its argument for. */
export function soundsLikeValidator(name = ''): Mask {
  if (!(VALIDATOR.test(name) || REFUSAL.test(name)) || TRIVIAL.test(name)) return 0;
  return TOPICS.find(([topic]) => topic.test(name))?.[1] ?? BUILT_IN;
}

const RESHAPES =
  /path|url|uri$|name|dir$|string|text|format|parse|resolve|merge|extend|default|convert|map|wrap|fix$|cmd|command|args|template|decode|normali[sz]e|^(to|as)[A-Z_]/i;
const LOOKS_UP =
  /^(find|query|select|load|lookup|fetch|get|exec|run|call|request|send|create|insert|update|save|delete|open|read|stat|require|render|list|search|where|generate|random|new|make|sign|encrypt|translate|_+$|t$)/i;

/** It reshapes its arguments, and does not look something up by them. */
export function soundsLikePropagator(name = '', givesText: boolean): boolean {
  return ((givesText || RESHAPES.test(name)) && !LOOKS_UP.test(name)) || /^get\w*(path|url|name)$/i.test(name);
}

/** It gives a verdict, a number or a date. */
export function soundsHarmless(name = ''): boolean {
  return /^(is|has|can|Is|Has)[A-Z_]|\?$|^(exists|count|compare)|(Count|Length|Size|Date|Time|Timestamp)$/.test(name);
}

/** The property that `getName` or `setName` stands for. */
export function propertyOf(accessor = '', prefix: 'get' | 'set'): string | undefined {
  const rest = /^[gs]et([A-Z]\w*)$/i.exec(accessor)?.[1];
  const fits = rest && /^[A-Z]/.test(rest) && accessor.toLowerCase().startsWith(prefix);
  return fits ? rest.charAt(0).toLowerCase() + rest.slice(1) : undefined;
}

/** A callback that a library calls, and no function that another module would. */
export const CALLBACK_NAME = /^(success|error|complete|done|fail|callback|on[A-Z]\w*)$/;
export const ERROR_NAME = /^(e|er|err|error)$/;
/** The part of an address that names its host. */
export const HOST_NAME = /^(get_?)?(host|origin|netloc|domain|authority)/i;
/** Gives a path or an address in its plain form. */
export const NORMALISER_NAME = /base|clean|normal|resolve|real|canon|common|abs/i;
/** Takes `..` out of a path. */
export const RESOLVER_NAME = /clean|normal|normpath|resolve|real|canon|abs|join|rel|full_?path|expand_path/i;

// What a public function's parameter is meant to hold.
export const COMMAND_NAME = /^\$?(cmd|command\w*|script|bin\w*|exe\w*|program|args?v?|flags)$/i;
export const OPTION_NAME = /dir|dst|dest|path|depth|args|opt|flag|ctx/i;
/** A folder or a program that the code found for itself. */
export const OWN_PLACE_NAME = /dir|root|folder|bin|exec?(utable|path)|resolve|which|join|args|flags/i;
export const BLOCK_NAME = /^(block|blk|fn|func)$/;
export const STYLE_NAME =
  /class|cls|id$|width|height|style|size|colou?r|prefix|index|icon|theme|template|count|nonce|^[ixy]$/i;
export const PROSE_NAME = /(title|label|name|message|msg|caption|description|placeholder|query|term|text|value)$/i;
/** Prose that is seldom meant to hold markup. */
export const CAPTION_NAME = /(title|caption|(file|user|display)_?name|placeholder|query|term)$/i;
export const FILE_NAME =
  /^\$?(\w*file_?name|name|(path|object|entry|resource|template)_?name|(rel\w*|sub|file|url|request|resource)_?path|path|file|key|uri|url|lang|language|locale)$/i;
/** A name inside a folder, where a whole path would be the caller's to choose. */
export const ENTRY_NAME =
  /^\$?((\w*file|path|object|entry|resource|template)_?name|name|key|(session_?)?id|uri|url|lang|language|locale|(rel\w*|sub|url|request|resource)_?path)$/i;
/** A name that was probably made by someone other than the caller. */
export const CLIENT_FILE_NAME = /^\$?((file|entry|object)_?name|(rel\w*|url|request|resource)_?path)$/i;
export const SERVES_FILES_NAME =
  /static_?(file|resource|handler)|(resource|asset|file)s?_?(handler|serv|provider)|\bserve/i;
export const ADDRESS_NAME = /(url|uri|next|redirect\w*|return_?to|location|target)$/i;
export const REQUEST_NAME = /^\$?(req|request|form|dto|payload)$/;
export const SORT_NAME = /order|sort/i;
export const SELECTOR_NAME = /^(target|parent|container|viewport|selector)$/;
/** The program's own files, and code that it compiled. */
export const ON_DISK_NAME = /file|path|cache|compile|^(f[hnp]?|open|read\w*)$/i;
/** Markup that is in the page already, or an object that holds some. */
export const MARKUP_NAME = /(inner|outer)HTML$|^(e|ev|evt|event|editor)$|selection$/;

// What a source is meant to hold.
export const ROW_NAME = /fetch/;
/** Each of its entries is text. */
export const TEXTS_NAME = /^(headers|COOKIES|META|GET|POST|args)$/;
/** No part of it can be an object. */
export const ONLY_TEXT_NAME = /param|header|cookie|url/i;
export const OBJECT_NAME = /^(body|query)$/;

const FIXED =
  /^(.?|u?u?ids?|[pg]id|port|count|num|number|size|limit|index|level|mode|type|kind|status|state|code|version|date|time|timestamp|at|now|year|month|day|hash|table|schema|database|column|prefix|lang|locale|timeout|opts|options|config|env|cwd|getcwd|tmp.*|.*temp|tempdir)$/;

/** A number, a date, one of a few words, or a name that the program chose. */
export function soundsFixed(name: string): boolean {
  return FIXED.test(/(?:[A-Z]?[a-z]+|[A-Z]+)(?=\d*$)/.exec(name.slice(-40))?.[0].toLowerCase() ?? '');
}

const OWN_DATA =
  /resource|pkgutil|config|settings|getenv|getProperty|moment|dayjs|\bdate|random|temp(file|dir)|FileInput|ByteArrayOutput|getClass|\.(dumps?|toByteArray|name)$|^(os|sys|platform|process)\./i;

/** What is called gives the program's own files or settings, the time, or what it has just serialised. */
export function soundsLikeOwnData(callee: string): boolean {
  return OWN_DATA.test(callee);
}

/** A field that people fill in. */
export function soundsWritten(name: string): boolean {
  const isWritten = /(comment|message|subject|title|description|name|e?mail|note|body|address|bio)s?$/i.test(name);
  return isWritten && !/class|tag|node|host|simple|icon|theme/i.test(name);
}

/** A function or a list that judges the keys of an object. */
export function soundsLikeKeyCheck(name = ''): boolean {
  const isGeneral = /^([gs]et|is)PrototypeOf$|^proto(type)?$/.test(name);
  return (
    !isGeneral &&
    /proto|pollut|danger|reserved|illegal|forbid|(safe|valid|allow|block|black)\w*(key|prop|path|list)|^is(un)?safe/i.test(
      name,
    )
  );
}

/** A function that stores what it is given, or reads text into an object. */
export const STORES_NAME = /^(set|put|parse|decode)/;

// What a regular expression is applied to.
export const OUTSIDE_NAME =
  /^req$|request|header|cookie|^query$|^body$|^params$|payload|user_?(agent|input)|^ua$|e?mail|untrusted/i;
export const SHORT_NAME = /^\$?(key|id|locale|lang|navigator)$/;
/** A function whose job is other people's text. `exports` is a module that is one function. */
export const PARSER_NAME = /parse|decode|valid|saniti[sz]e|^is[A-Z_]|^exports$/;

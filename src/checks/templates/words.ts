// What names suggest about a value that a template prints. A template's variables are set in another file, so often
// their names are all that there is to go by.
import type { Node } from '../../languages/program.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { child } from '../../syntax/nodes.ts';
import { wordsOf } from '../match.ts';

export const ESCAPES =
  /^(?:e|h|j|xss|esc\w*|forHtml\w*|json|to_?json|stringify|serialize(?:Object)?|strip_?tags|clean|bleach|htmlspecialchars|htmlentities)$|(?<!un)escape|saniti[sz]e|purify|encode|Entities$/i;
/** Its first argument names a text of the project's own, and the others are put into that. */
export const TRANSLATES = /^(?:\$?tc?|_{1,2}|trans(?:late|_choice)?|gettext|i18n|lang|formatMessage)$/;
/** Its result holds the markup of what it is given. Markdown may hold any HTML. */
export const PASSES =
  /^(?:nl2br|trim|strip|to_?s(?:tring)?|String|join|concat|replace(?:All)?|str_replace|g?sub|slice|substr(?:ing)?|truncate|to(?:Upper|Lower)(?:Case)?|(?:up|down)case|ucfirst|marked|markdown|makeHtml|snarkdown|parse|ref|computed|reactive|useMemo|\$derived|\$state|raw|html_safe|@unescaped)$/i;
/** Frameworks' helpers, which escape what they are given. */
export const RENDERS =
  /^(?:render\w*|include|partial|view|component|links|yield\w*|content_for|defineContent|block|parent|csrf\w*|method_field|form_(?:widget|row|label|errors|rest)|link_to|button_to|\w+_tags?|asset|route|url|vite|script|style|icon|svg)$/i;

/** A number, a date, a constant, or something that the server made. */
export function isHarmless(name: string): boolean {
  const ending =
    /\b(?:u?u?id|count|total|size|length|index|number|int|to [if]|fixed|year|date|time|strftime|at|token|nonce|version|context path|icons?|svg)$/;
  return ending.test(wordsOf(name)) || /^[A-Z][A-Z\d_]+$/.test(name);
}

export function isCleaned(name: string): boolean {
  return /\b(?:safe|trusted|saniti[sz]ed|escaped|purified|clean(?:ed)?|csrf)\b/.test(wordsOf(name));
}

export function isMarkup(name: string): boolean {
  return /\b(?:html|markup|render(?:ed|er)?|markeddown|linkified|highlighted|formatted|diff|snippet|json|js|css|scripts?|styles?|widget|chart|graph|tooltip|template|svg|qr|url|path)\b/.test(
    wordsOf(name),
  );
}

/** A field that people usually fill in. */
export function isWrittenByPeople(node: Node): boolean {
  const ending = /\b(?:(?:user|first|last|full|display|nick) ?name|subject|comment|description|bio|about|email)$/;
  const ofPeople =
    /\b(?:user|customer|author|member|profile|account|post|comment|review|article|product)s? (?:get )?(?:name|title|body|text|content|message)$/;
  const owner = child(child(node, 'callee') ?? node, 'object');
  const name = wordsOf(`${owner?.name ?? ''} ${node.name ?? ''}`);
  return owner !== undefined && (ending.test(name) || ofPeople.test(name));
}

/** It is named for what a user types as plain text. A description or a post is often rich text that has been cleaned. */
export function isPlainInput({ kind, name = '' }: Node): boolean {
  const plain =
    /\b(?:q|query|search|term|keyword|input|(?:user|file|first|last|full|display|nick) ?name|email|subject)$/;
  return plain.test(wordsOf(name)) || (kind === 'name' && /^\$?(?:comment|message)$/.test(name));
}

/** A server's layout is given the page that it wraps under such a name. */
export function isLayoutSlot(node: Node): boolean {
  const isInComponent = node.program.all('function').some(({ syntax }) => syntax === 'render');
  return (
    node.kind === 'name' &&
    node.program.embedded &&
    !isInComponent &&
    /^\$?(?:body|content|slot|attributes|head|header|footer)$/.test(node.name ?? '')
  );
}

/** Django's `{% cycle name %}` steps through some of the template's own texts. */
export function isCycled({ kind, name, program }: Node): boolean {
  return kind === 'name' && program.text.includes(`{% cycle ${name} %}`);
}

/** Twig and Jinja set it only to a piece of the template, as in `{% set name %}`, or to what a helper renders. */
export function isCaptured({ kind, name, program }: Node): boolean {
  if (kind !== 'name') return false;
  const sets = [...program.text.matchAll(/\{%[-~]? *set +(\w+) *(?:(=) *(\w+(?=\())?)?/g)].filter(
    (set) => set[1] === name,
  );
  return sets.length > 0 && sets.every(([, , equals, helper = '']) => !equals || RENDERS.test(helper));
}

/** A form's fields print as their own markup. */
export function isFormField(node: Node): boolean {
  return /^\$?(?:\w+_)?form$/.test((child(node, 'object') ?? node).name ?? '');
}

/** `marked.parse(a)` and `String.join(a)` are given their text, where `a.trim()` is called on it. */
export function isLibrary(receiver: Node): boolean {
  return receiver.kind === 'name' && /^(?:[A-Z]\w*|marked|md|converter)$/.test(receiver.name ?? '');
}

/** How each template language reaches the request. */
const REQUEST = new RegExp(
  `^(?:${[
    String.raw`(?:app\.)?request\.(?:args|form|values|GET|POST|COOKIES|cookies|headers|query\w*|params|request|get|input|full_path|get_full_path|getParameter\w*|getHeader|getQueryString)`,
    String.raw`pageContext\.request\.queryString`,
    String.raw`(?:\w+\.)?Request\.(?:URL\.(?:Query|RawQuery|Path)|(?:Post)?Form(?:Value)?|Header|Headers|Query|QueryString|Params|Cookies|input|get|query)`,
    String.raw`(?:locals\.)?req\.(?:query|body|params|cookies|headers)`,
    String.raw`(?:this\.)?\$route\.(?:query|params|hash)`,
    String.raw`\$page\.(?:params|url\.searchParams)`,
    String.raw`(?:request|old)\.\(|\$_(?:GET|POST|REQUEST|COOKIE)|\$request\.(?:input|get|query)`,
  ].join('|')})(?!\\w)`,
);

/** `a.b['c'](d)` as `a.b..(`, where it starts with a name that the file does not declare. */
function pathOf(node: Node | undefined): string | undefined {
  if (node?.kind === 'name') return bindingOf(node)?.definitions.length ? undefined : node.name;
  if (node?.kind !== 'call' && node?.kind !== 'member' && node?.kind !== 'index') return undefined;
  const path = pathOf(child(node, node.kind === 'call' ? 'callee' : 'object'));
  return path && `${path}.${node.kind === 'call' ? '(' : (node.name ?? '')}`;
}

/** In any other template these are ordinary variables. */
const JSP_REQUEST = /^(?:param|paramValues|header|cookie)\./;
const RAILS_REQUEST = /^(?:params|cookies)\./;

export function isRequest(node: Node): boolean {
  if (!node.program.embedded) return false;
  const path = pathOf(node) ?? '';
  if (node.program.language === 'ruby' && RAILS_REQUEST.test(path)) return true;
  return REQUEST.test(path) || (JSP_REQUEST.test(path) && node.program.all('call')[0]?.op === 'default');
}

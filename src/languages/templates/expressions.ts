// Template languages with expressions of their own: Jinja, Django, Twig, Nunjucks, Handlebars, Go's and JSP's.
// Those that are printed unescaped are respelt as JavaScript, which reads names, members and calls alike.
import { blank } from '../definition.ts';
import { Collector, type Embedding, type Tag, blankOut, tagsIn } from './embedding.ts';
import { isTagAttribute, percentTags } from './percent.ts';

const CLOSINGS: Record<string, string> = { '{{{': '}}}', '{{': '}}', '{%': '%}', '{#': '#}' };
const RAW_FILTER = /^(?:safe|raw|safeHTML|safeHTMLAttr|safeJS|noescape|unescaped?|rawHTML|str2html)$/i;
/** After one of these, nothing that the value held is markup. */
const HARMLESS_FILTER =
  /^(?:e|h|html|js|int|float|len|length|count|date|time|number\w*|float\w*|slugify|url_?(?:encode|query)|striptags|\w*(?:escape|json|saniti[sz]e|bleach|purify|clean)\w*)$/i;

export function curlyTags(text: string): Tag[] {
  return tagsIn(text, /\{\{\{?|\{%|\{#(?=\s)/, (opening) => CLOSINGS[opening] ?? '');
}

/** What is filtered, and the names of its filters. */
function filtered(code: string): { value: string; filters: string[] } {
  const outline = code.replace(/"[^"]*"|'[^']*'|\([^()]*\)|\|\|/g, (part) => '_'.repeat(part.length));
  const [{ length } = '', ...filters] = outline.split('|');
  return {
    value: code.slice(0, length),
    filters: filters.map((filter) => /[a-z]\w*?(?=_*(?:\W|$))/i.exec(filter)?.[0] ?? ''),
  };
}

const WORDS: Record<string, string> = {
  or: '||',
  and: '&&',
  not: '!',
  empty: '!',
  eq: '==',
  ne: '!=',
  gt: '>',
  lt: '<',
  ge: '>=',
  le: '<=',
  '~': '+',
};

function asJavaScript(code: string): string {
  return code
    .replace(/^[-+~]|[-+~]$/g, ' ')
    .replace(/"[^"]*"|'[^']*'|\bif\b.*\belse\b|(?<![.\w])[a-z]+\b|~|\.\d+\b|(?<=\w):(?=\w+\()/g, (token) => {
      if (token.startsWith('if ')) return '||'.padEnd(token.length);
      if (token.startsWith('.') || token === ':') return token === ':' ? '.' : blank(token);
      return Object.hasOwn(WORDS, token) ? (WORDS[token] ?? '').padEnd(token.length) : token;
    });
}

/** In Go's templates `f .A "b"` is a call. Its first value stands for all of it. */
function goOperand(code: string): { start: number; length: number } | undefined {
  const operand = /(?<![\w)])(?:\$?\.|\$)([A-Za-z][\w.]*)/.exec(code.replace(/"[^"]*"/g, blank));
  const length = operand?.[1]?.length ?? 0;
  return operand ? { start: operand.index + operand[0].length - length, length } : undefined;
}

export function curly(text: string): Embedding[] {
  const collector = new Collector(text);
  const escaping: boolean[] = [];
  let isComment = false;
  for (const { opening, inside, code } of curlyTags(text)) {
    if (opening === '{%') {
      const [, word, setting = ''] = /^[-+\s]*(\w+)\s*(\w*)/.exec(code) ?? [];
      if (word === 'autoescape') escaping.push(!/^(?:off|false)$/i.test(setting));
      if (word === 'endautoescape') escaping.pop();
      if (/^(?:end)?(?:comment|raw|verbatim)$/.test(word ?? '')) isComment = !word?.startsWith('end');
    }
    if (isComment || !opening.startsWith('{{') || /^[-\s]*(?:\/\*|!)/.test(code)) continue;
    const { value, filters } = filtered(code);
    const isGo = /(?:^|[\s(])\$?\.[A-Za-z]|^[-\s]*\$/.test(value);
    const helpers = (isGo && value.match(/(?<![\w.$"])\w+(?=\s+[.$("\w])/g)) || [];
    const applied = [...filters, ...helpers];
    const isRaw = opening === '{{{' || escaping.at(-1) === false || applied.some((name) => RAW_FILTER.test(name));
    if (!isRaw || applied.some((name) => !RAW_FILTER.test(name) && HARMLESS_FILTER.test(name))) continue;
    const operand = isGo ? goOperand(value) : { start: 0, length: value.length };
    // Go and Handlebars call a helper without brackets, and its result is meant as markup.
    const isHelper =
      opening === '{{{'
        ? /\w\s+\S/.test(value.trim())
        : helpers.some((name) => !RAW_FILTER.test(name) && !/^print[fl]?n?$/.test(name));
    if (!operand || isHelper) continue;
    const start = inside.start + operand.start;
    const end = start + operand.length;
    collector.expression({ start, end }, {}, asJavaScript(text.slice(start, end)));
  }
  return collector.finish('javascript', { isTranslated: true });
}

export function elTags(text: string): Tag[] {
  return tagsIn(blankOut(text, percentTags(text)), /(?<!\\)\$\{/, () => '}');
}

/** JSP's `${…}`, which escapes nothing. */
export function el(text: string): Embedding[] {
  const collector = new Collector(text);
  for (const { start, inside, code } of elTags(text)) {
    if (!isTagAttribute(text, start)) collector.expression(inside, { byDefault: true }, asJavaScript(code));
  }
  return collector.finish('javascript', { isTranslated: true });
}

import { LRUCache } from 'lru-cache';
import { blade, bladeTags } from './blade.ts';
import { type Embedding, type Tag, tagsIn } from './embedding.ts';
import { curly, curlyTags, el, elTags } from './expressions.ts';
import { ejs, erb, jsp, percentTags } from './percent.ts';
import { razor, razorTags } from './razor.ts';
import { type ServerTag, scriptsIn, svelteOutputs, vueOutputs, withoutServerTags } from './scripts.ts';

export type { Embedding, Output } from './embedding.ts';

function printing(tags: Tag[], prints: (tag: Tag) => boolean): ServerTag[] {
  return tags.map((tag) => ({ ...tag, prints: prints(tag) }));
}

function percent(text: string, opening: RegExp): ServerTag[] {
  return printing(percentTags(text), (tag) => opening.test(tag.opening));
}

function curlyPage(text: string): string {
  // `{{ a: 1 }}` is JSX.
  const tags = curlyTags(text).filter(({ code }) => !/^\s*\w+\s*:/.test(code));
  const isStatement = /^[-~\s]*(?:[#/^!]|(?:if|else|end|range|with|define|block)\b)/;
  return withoutServerTags(
    text,
    printing(tags, ({ opening, code }) => opening.startsWith('{{') && !isStatement.test(code)),
  );
}

function jspPage(text: string): string {
  const page = withoutServerTags(text, [...printing(elTags(text), () => true), ...percent(text, /=/)]);
  const tags = tagsIn(page, /<\/?\w+:\w+/, () => '>');
  return withoutServerTags(
    page,
    printing(tags, ({ opening, code }) => code.endsWith('/') && !/:(?:set|param)$/.test(opening)),
  );
}

function bladePage(text: string): string {
  const page = withoutServerTags(
    text,
    printing(bladeTags(text), ({ opening }) => /^(?:\{\{|\{!!|<\?=)$/.test(opening)),
  );
  const directives = [...page.matchAll(/(?<![\w@])@(\w+)(?: ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))?/g)];
  const tags = directives.map(({ 0: { length }, 1: word = '', index }) => ({
    start: index,
    end: index + length,
    prints: /^(?:json|js|lang|yield)$/.test(word),
  }));
  return withoutServerTags(page, tags);
}

function asMain(part: Embedding): Embedding {
  return { ...part, isMain: true };
}

/** Each kind of document, by its name, with the code that it holds. */
const DOCUMENTS: [RegExp, (text: string) => Embedding[]][] = [
  [/\.vue$/, (text) => scriptsIn(text, vueOutputs).map(asMain)],
  [/\.svelte$/, (text) => scriptsIn(text, svelteOutputs).map(asMain)],
  [/\.erb$/, (text) => [...erb(text), ...scriptsIn(withoutServerTags(text, percent(text, /=/)))]],
  [/\.ejs$/, (text) => [...ejs(text), ...scriptsIn(withoutServerTags(text, percent(text, /[-=]/)))]],
  [/\.jspf?$/, (text) => [...jsp(text), ...scriptsIn(jspPage(text)), ...el(text)]],
  [/\.(?:cshtml|razor)$/, (text) => [...razor(text), ...scriptsIn(withoutServerTags(text, razorTags(text)))]],
  [/\.blade\.php$/, (text) => [asMain(blade(text)), ...scriptsIn(bladePage(text))]],
  [
    /\.(?:x?html?|hbs|handlebars|mustache|jinja2?|j2|njk|twig|gohtml|tmpl)$/,
    // Without a tag or a layout, it makes plain text.
    (text) =>
      /<[a-z!]|\{%-? *extends\b/i.test(text) ? [...scriptsIn(curlyPage(text), vueOutputs), ...curly(text)] : [],
  ],
];

/** `mail.text.erb` and `nginx.conf.j2` make no page. */
export function makesHtml(path: string): boolean {
  return !/\.(?:te?xt|md|js|json|xml|rss|atom|csv|ya?ml|toml|ini|conf|cfg|sh|sql|py|rb|go|css|service)\.\w+$/i.test(
    path,
  );
}

const recent = new LRUCache<string, { text: string; embeddings: Embedding[] }>({ max: 8 });

/** The code that a page, component or template holds. Nothing for any other file. */
export function embeddingsOf(path: string, text: string): Embedding[] {
  const read = DOCUMENTS.find(([name]) => name.test(path.toLowerCase()))?.[1];
  if (!read) return [];
  const key = `${text.length} ${path}`;
  const known = recent.get(key);
  if (known?.text === text) return known.embeddings;
  const embeddings = read(text);
  recent.set(key, { text, embeddings });
  return embeddings;
}

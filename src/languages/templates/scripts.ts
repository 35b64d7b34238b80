import { type Range, applyEdits, blank } from '../definition.ts';
import { Collector, type Embedding, blankOut, closerOf, tagsIn } from './embedding.ts';

const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:x-)?(?:javascript|ecmascript|typescript|babel|jsx))?$/i;
const OPENING = /<!--|<script(?=[\s>])(?:"[^"]{0,2000}"|'[^']{0,2000}'|<[%?][^>]{0,2000}>|[^<>"']){0,2000}>/i;

function attribute(tag: string, name: string): string {
  return new RegExp(`\\s${name}\\s*=\\s*["']?([^"'\\s>;]*)`, 'i').exec(tag)?.[1] ?? '';
}

/** A server fills in its tags before the browser sees a script. One that prints stands for a name. */
export interface ServerTag extends Range {
  prints: boolean;
}

export function withoutServerTags(text: string, tags: ServerTag[]): string {
  const edits = tags.map(({ start, end, prints }) => {
    return { start, text: prints ? '_'.repeat(end - start) : ' '.repeat(end - start) };
  });
  return applyEdits(text, edits);
}

/**
 * The `<script>` elements of a page, as one program. `page` is the document as a browser gets it, at the same offsets.
 * `addOutputs` is given the markup around the scripts.
 */
export function scriptsIn(page: string, addOutputs?: (markup: string, collector: Collector) => void): Embedding[] {
  const collector = new Collector(page);
  const tags = tagsIn(page, OPENING, (opening) => (opening === '<!--' ? '-->' : /<\/script\b/));
  const dialects = new Set<string>();
  for (const { opening, inside, code } of tags) {
    const dialect = attribute(opening, 'lang').toLowerCase();
    if (opening === '<!--' || !/\S/.test(code) || !SCRIPT_TYPE.test(attribute(opening, 'type'))) continue;
    if (!/^(?:[jt]sx?|typescript|javascript|)$/.test(dialect)) continue;
    dialects.add(dialect);
    collector.write(inside.start - 1, ';');
    collector.keep(inside, code.replace(/^\s*<!--|-->\s*$/g, blank));
    // The last line may be a comment.
    collector.write(inside.end, '\n');
  }
  addOutputs?.(blankOut(page, tags), collector);
  if (dialects.has('tsx')) return collector.finish('typescript', { parser: 'tsx' });
  return collector.finish(dialects.has('ts') || dialects.has('typescript') ? 'typescript' : 'javascript');
}

export function vueOutputs(markup: string, collector: Collector): void {
  const opening = /(?<=[\s(])(?:v-html|(?:v-bind)?:inner-?[hH][tT][mM][lL](?:\.prop)?)\s*=\s*["']/;
  for (const { inside } of tagsIn(markup, opening, (written) => written.slice(-1))) {
    collector.expression(inside, { deferred: true });
  }
}

export function svelteOutputs(markup: string, collector: Collector): void {
  let reached = 0;
  for (const { 0: opening, index } of markup.matchAll(/\{@html\b/g)) {
    if (index < reached) continue;
    const end = closerOf(markup, index);
    if (end === undefined) return;
    collector.expression({ start: index + opening.length, end }, { deferred: true });
    reached = end;
  }
}

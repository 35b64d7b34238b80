import { type Edit, applyEdits, blank } from '../definition.ts';
import { Collector, type Embedding, blankOut, closerOf, tagsIn } from './embedding.ts';
import type { ServerTag } from './scripts.ts';

const RAW = /(?:@|@\(|(?<=\s))(?:Html\.Raw|new (?:Mvc)?(?:Html|Markup)String)\(|@\((?=\(MarkupString\))/g;

function withoutComments(text: string): string {
  return blankOut(
    text,
    tagsIn(text, /@\*/, () => '*@'),
  );
}

/** Razor's blocks of C#, and what it prints unescaped. Its `@if` and `@foreach` are left out. */
export function razor(written: string): Embedding[] {
  const text = withoutComments(written);
  const collector = new Collector(text);
  const blanks: Edit[] = [];
  let reached = 0;
  for (const { 0: opening, index } of text.matchAll(/(?<![\w@])@(?:code\s*|functions\s*)?\{/g)) {
    const start = index + opening.length;
    if (index < reached) continue;
    const end = closerOf(text, start - 1);
    if (end === undefined) break;
    reached = end;
    const code = text.slice(start, end).replace(/^[ \t]*[<@].*/gm, blank);
    collector.keep({ start, end }, code);
    if (opening !== '@{' && start >= 8) {
      collector.write(start - 8, 'class A{');
      collector.write(end, '}');
    }
    // What is code here is not read a second time as markup.
    blanks.push({ start, text: text.slice(start, end).replace(/^(?![ \t]*[<@]).*/gm, blank) });
  }
  const markup = applyEdits(text, blanks);
  reached = 0;
  for (const { 0: opening, index } of markup.matchAll(RAW)) {
    const start = index + opening.length;
    if (index < reached) continue;
    const end = closerOf(markup, start - 1);
    if (end === undefined) break;
    reached = end;
    // C# allows few expressions as statements.
    const at = opening.length < 3 ? start + '(MarkupString)'.length : start;
    collector.write(at - 2, '_=');
    collector.keep({ start: at, end });
    collector.write(end, ';');
    collector.print({ start: at, end });
  }
  return collector.finish('csharp');
}

/** `@a.b(c)` and `@(a)`. */
export function razorTags(text: string): ServerTag[] {
  const tags: ServerTag[] = tagsIn(text, /@\*/, () => '*@').map((tag) => ({ ...tag, prints: false }));
  let reached = 0;
  for (const { 0: name, index: start } of text.matchAll(/(?<![\w@])@(?:await )?(?:[\w.]+|(?=\())/g)) {
    if (start < reached) continue;
    const isStatement = /^@(?:if|foreach|for|while|switch)$/.test(name);
    reached = start + (isStatement ? 1 : name.length);
    while (!isStatement && /[([]/.test(text.charAt(reached))) {
      const end = closerOf(text, reached);
      if (end === undefined) return tags;
      reached = end + 1 + (/^\.[\w.]+/.exec(text.slice(end + 1, end + 100))?.[0].length ?? 0);
    }
    tags.push({ start, end: reached, prints: !isStatement });
  }
  return tags;
}

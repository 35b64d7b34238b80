import { type Edit, applyEdits, blank } from '../definition.ts';
import { type Embedding, type Output, type Tag, tagsIn } from './embedding.ts';

const CLOSINGS: Record<string, string> = {
  '{{--': '--}}',
  '{{': '}}',
  '{!!': '!!}',
  '@php': '@endphp',
  '@verbatim': '@endverbatim',
};

export function bladeTags(text: string): Tag[] {
  return tagsIn(
    text,
    /(?<!@)(?:\{\{(?:--)?|\{!!|@php\b(?!\s*\()|@verbatim\b)|<\?(?:php|=)/,
    (opening) => CLOSINGS[opening] ?? '?>',
  );
}

/** Blade is PHP with more ways to write its tags. */
export function blade(text: string): Embedding {
  const edits: Edit[] = [];
  const outputs: Output[] = [];
  for (const { opening, start, end, inside } of bladeTags(text)) {
    if (opening === '{{--') edits.push({ start, text: blank(text.slice(start, end)) });
    if (opening !== '{!!' && opening !== '@php') continue;
    edits.push(
      { start, text: '<?'.padEnd(opening.length) },
      { start: inside.end, text: '?>'.padStart(end - inside.end) },
    );
    if (opening === '{!!') outputs.push(inside);
  }
  return { language: 'php', code: applyEdits(text, edits), ranges: [{ start: 0, end: text.length }], outputs };
}

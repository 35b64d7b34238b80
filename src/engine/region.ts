import type { Revision } from '../checks/tool.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Range } from '../languages/definition.ts';
import { covers } from '../languages/names.ts';
import type { Node } from '../languages/program.ts';
import { tagsIn } from '../languages/templates/embedding.ts';
import type { Rule } from '../policy/types.ts';
import { type Source, lineAt, offsetOfLine, regionsOf } from '../syntax/source.ts';

/** Runs a rule on each region of a file that is in one of its languages. */
export function acrossRegions<Options extends { revision?: Revision }, Match>(
  rule: Rule,
  source: Source,
  options: Options,
  find: (rule: Rule, source: Source, options: Options) => Match[],
): Match[] {
  const regions = regionsOf(source);
  if (regions[0] === source) return find(rule, source, options);
  const { revision } = options;
  return regions.flatMap((region, at) => {
    if (rule.languages?.every((language) => !covers(language, region.language))) return [];
    // A pattern for any language has had the whole text in the first region.
    const triggers = rule.triggers.filter((it) => at === 0 || (rule.languages ?? it.languages) || !('pattern' in it));
    const before = revision && counterpart(region, revision.before);
    return find({ ...rule, triggers }, region, {
      ...options,
      revision: before && { ...revision, before, after: region },
    });
  });
}

/** The region of another version that holds the same code. */
function counterpart(region: Source, other: Source): Source | undefined {
  const inLanguage = (source: Source): Source[] =>
    regionsOf(source).filter(({ language }) => language === region.language);
  return inLanguage(other)[inLanguage(region.document ?? region).indexOf(region)];
}

const BLOCK_COMMENTS: Record<string, string> = {
  '<!--': '-->',
  '<%--': '--%>',
  '<%#': '%>',
  '{#': '#}',
  '{{--': '--}}',
  '@*': '*@',
  '/*': '*/',
};

const TEMPLATE_COMMENT = /<!--|<%--|<%#|\{#(?=\s)|\{\{--|@\*/;
const OPENINGS: Record<string, RegExp> = { sql: /(?<!\S)\/\*/, terraform: /(?<!\S)\/\*/ };

/** Those that may start within a line or span several, in text that has no program. */
const blockComments = memo(({ text, language }: Source): Range[] => {
  const opening =
    covers('html', language) || language === 'php' ? TEMPLATE_COMMENT : (OPENINGS[language ?? ''] ?? /<!--/);
  return tagsIn(text, opening, (written) => BLOCK_COMMENTS[written] ?? '');
});

function isInOne(ranges: readonly Range[], offset: number): boolean {
  return offset < (ranges[countWhile(ranges, ({ start }) => start <= offset) - 1]?.end ?? 0);
}

/** What lies at an offset. A string's opening quote, and what it interpolates, are code. */
export function regionAt(source: Source, offset: number): 'code' | 'comments' | 'string' {
  const regions = regionsOf(source);
  const region = regions.findLast((each) => each === regions[0] || /\S/.test(each.text.charAt(offset)));
  const program = region?.program;
  // Markup has no program of its own.
  if (!program || (program.embedded && !/\S/.test(program.code.charAt(offset)))) {
    const lineStart = offsetOfLine(source, lineAt(source, offset));
    const before = source.text.slice(lineStart, Math.min(offset + 2, lineStart + 1000));
    const isLineComment = /^\s*(#(?!!)|\/\/|\/\*|-- )|\s# /.test(before);
    return isLineComment || isInOne(blockComments(source), offset) ? 'comments' : 'code';
  }
  if (isInOne(program.comments, offset)) return 'comments';
  const node = nodeAt(program.root, offset);
  return (node.kind === 'string' || node.kind === 'regex') && node.start < offset ? 'string' : 'code';
}

/** The innermost node that covers an offset. */
export function nodeAt(root: Node, offset: number): Node {
  for (let node = root; ;) {
    const inner = node.children[countWhile(node.children, ({ start }) => start <= offset) - 1];
    if (!inner || inner.end <= offset) return node;
    node = inner;
  }
}

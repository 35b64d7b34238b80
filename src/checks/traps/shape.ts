import * as v from 'valibot';
import { messageOf } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Kind, Node } from '../../languages/program.ts';
import { type ChangedCode, changedCode } from '../changed-code.ts';
import { codeOf } from '../match.ts';
import type { Match, SourceTool } from '../tool.ts';
import { compile, nameOf } from './compile.ts';
import { type Captures, type Matcher, isContainer } from './pattern.ts';

const matcherOf = memo((shape: object): Matcher => {
  const matcher = compile(shape);
  if (!matcher.kinds) throw new Error('A shape needs a kind, or a pattern that is more than a name');
  return matcher;
});

const Shape = v.pipe(
  v.record(v.string(), v.unknown()),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      if (dataset.typed) matcherOf(dataset.value);
    } catch (error) {
      addIssue({ message: messageOf(error) });
    }
  }),
);

const nodesByKind = memo<ChangedCode, Map<Kind, Node[]>>(() => new Map());
const groupedByName = memo((nodes: Node[]) => [...groupBy(nodes, nameOf)]);

/** Hundreds of shapes ask for these, so each tests a name once and not each of its uses. */
function candidatesFor({ kinds = [], name }: Matcher, code: ChangedCode): Node[] {
  return kinds.flatMap((kind) => {
    const all = nodesByKind(code).get(kind) ?? code.all(kind);
    nodesByKind(code).set(kind, all);
    if (!name) return all;
    return groupedByName(all)
      .filter(([word]) => name(word))
      .flatMap(([, nodes]) => nodes);
  });
}

/** A whole loop or function is no capture of the finding, or any edit in it would make the finding new. */
function toMatch(node: Node, found: Captures): Match & { span: Pick<Node, 'start' | 'end'> } {
  const { AT: at = node, ...named } = found;
  const shown = Object.entries({ ...named, 0: at }).filter(
    ([, part]) => !isContainer(part) || part.line === part.endLine,
  );
  const captures = Object.fromEntries(shown.map(([name, part]) => [name, codeOf(part)]));
  return { line: at.line, span: { start: at.start, end: at.end }, captures, certainty: 'likely' };
}

export const shape: SourceTool<Record<string, unknown>> = {
  name: 'shape',
  description:
    'Finds the code that fits a [shape](shapes.md): a pattern for any language, with tests of types, names and the code around it.',
  args: Shape,
  find(source, args) {
    const matcher = matcherOf(args);
    const matches: Match[] = [];
    for (const node of candidatesFor(matcher, changedCode(source))) {
      const found = matcher.test(node, {});
      if (found) matches.push(toMatch(node, found));
    }
    return matches;
  },
};

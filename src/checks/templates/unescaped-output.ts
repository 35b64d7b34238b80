import * as v from 'valibot';
import { isInApplication } from '../../frameworks/application.ts';
import { type Node, type Program, UNESCAPED } from '../../languages/program.ts';
import { moduleOf } from '../../project/index.ts';
import { child, excerpt } from '../../syntax/nodes.ts';
import type { Source } from '../../syntax/source.ts';
import type { Match, SourceTool } from '../tool.ts';
import { type Risk, riskOf } from './values.ts';
import { isPlainInput, isWrittenByPeople } from './words.ts';

/** The calls that templates' unescaped output is lowered to, and JSX's `{ __html: value }`. */
function outputsOf(program: Program): Node[] {
  const calls = program.embedded ? program.all('call').filter(({ name }) => name === UNESCAPED) : [];
  return [
    ...calls,
    ...(program.text.includes('__html') ? program.all('pair').filter(({ name }) => name === '__html') : []),
  ];
}

/** A JSP that is only part of a page, and has no address, gets its `param` from the page that includes it. */
function isIncludeParameter(node: Node, { path, text }: Source): boolean {
  return child(node, 'object')?.name === 'param' && path.includes('WEB-INF/') && !/<(html|head|body)\b/i.test(text);
}

/** The body of JSP's `<fmt:param>` or `<c:param>` is given to another tag, and not printed. */
function isTagArgument({ line }: Node, { lines }: Source): boolean {
  return /<\w+:param\b[^>]*>\s*\$\{/.test(lines[line - 1] ?? '');
}

function certaintyOf(
  { node, kind }: Risk,
  output: Node,
  source: Source,
): Pick<Match, 'certainty' | 'question'> | undefined {
  if (kind === 'request') return isIncludeParameter(node, source) ? undefined : {};
  if (isTagArgument(node, source)) return undefined;
  if (kind === 'copied') return { certainty: 'likely' };
  // Where nothing is escaped, nearly every value would be reported.
  if (output.op === 'default') return kind === 'text' && isWrittenByPeople(node) ? { certainty: 'likely' } : undefined;
  // An application turns escaping off on purpose, for markup that it made or cleaned elsewhere.
  const module = moduleOf(source);
  if (kind === 'text' && (isPlainInput(node) || !module || !isInApplication(module))) return { certainty: 'likely' };
  const question = `Can \`${excerpt(node.program, node)}\` hold text from a user that has not been escaped or sanitised?`;
  return { certainty: 'suspected', question };
}

export const unescapedOutput: SourceTool<{ of: 'request' | 'other' }> = {
  name: 'unescaped-output',
  description:
    'Finds values that a template or component prints without escaping: those `of` the `request`, or any `other` that is not known to be safe. Captures `$source`.',
  args: v.strictObject({ of: v.picklist(['request', 'other']) }),
  find(source, { of }) {
    const { program } = source;
    if (!program) return [];
    return outputsOf(program).flatMap((output) => {
      const value = child(output, output.kind === 'call' ? 'argument' : 'value');
      const risk = value && riskOf(value);
      const certainty = risk && (risk.kind === 'request') === (of === 'request') && certaintyOf(risk, output, source);
      if (!certainty) return [];
      const written = excerpt(program, risk.node);
      return { line: output.line, captures: { source: written }, cause: `${source.path} ${written}`, ...certainty };
    });
  },
};

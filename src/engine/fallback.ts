import { messageOf } from '../core/errors.ts';
import type { Skip } from '../core/gap.ts';
import { countWhile } from '../core/order.ts';
import type { Revision } from '../checks/tool.ts';
import { hasProgramModel, isOtherProgram } from '../languages/names.ts';
import type { Node, Program, Span } from '../languages/program.ts';
import { readsLanguage } from '../policy/scope.ts';
import type { Rule } from '../policy/types.ts';
import { contains } from '../syntax/nodes.ts';
import { type Source, offsetOfLine, regionsOf } from '../syntax/source.ts';
import type { LineMap } from '../change/lines.ts';
import { regionAt } from './region.ts';
import { NEAR_LINES, sinkFor } from './sink-words.ts';

/** The parser may mark one word of a statement that it has misread as a whole. */
function statementAround(error: Span, { root }: Program): Span {
  let statement = error;
  for (let node: Node | undefined = root; node;) {
    const holdsStatements: boolean = node.kind === 'file' || node.kind === 'block' || node.kind === 'case';
    node = node.children.find((inner) => contains(inner, error));
    if (holdsStatements) statement = node ?? error;
  }
  return statement;
}

function unreadIn(region: Source, added: number[], blocking: Rule[]): Omit<Skip, 'file'> | undefined {
  const { program, language } = region;
  if (!program || !hasProgramModel(language)) return undefined;
  const holdsCode = (line: number): boolean => {
    const indent = region.lines[line - 1]?.search(/\S/) ?? -1;
    const isComment = /^\s*(?:\/\/|#\s|\*\s|\*$|\/\*(?!.*\*\/\s*\S))/.test(region.lines[line - 1] ?? '');
    return indent >= 0 && !(isComment && regionAt(region, offsetOfLine(region, line) + indent) !== 'string');
  };
  const searches = blocking
    .filter((rule) => readsLanguage(rule, language))
    .flatMap((rule) => rule.triggers.filter((trigger) => readsLanguage(trigger, language)));
  let first: Omit<Skip, 'file'> | undefined;
  // An error with no extent is a token that the parser supplied, so nothing was lost.
  for (const error of program.errors.filter(({ start, end }) => start < end)) {
    const { line: from, endLine: to } = statementAround(error, program);
    const hidden = added
      .slice(
        countWhile(added, (line) => line < from),
        countWhile(added, (line) => line <= to),
      )
      .filter(holdsCode);
    const [line, last = 0] = [hidden[0], hidden.at(-1)];
    if (line === undefined) continue;
    const text = region.lines.slice(Math.max(from, line - NEAR_LINES) - 1, Math.min(to, last + NEAR_LINES)).join('\n');
    const sink = searches.map((search) => sinkFor(search, language, text)).find(Boolean);
    const reason = `read partly as text: the parser could not follow line ${line}`;
    if (sink) return { line, reason: `${reason}, and that code uses \`${sink}\``, blocking: true };
    first ??= { line, reason };
  }
  return first;
}

/** Says so where added code was not read as a program. That blocks if one of the `blocking` rules has a sink there. */
export function unreadCode({ file, after }: Revision, lines: LineMap, blocking: Rule[]): Skip | undefined {
  const skip = (fields: Omit<Skip, 'file'>): Skip => ({ file: file.path, ...fields, unread: true });
  if (isOtherProgram(file.path)) return skip({ reason: 'read as text: there is no parser for its language' });
  const regions = regionsOf(after).filter(({ language }) => hasProgramModel(language));
  if (regions.length > 0 && file.partial) return skip({ reason: "only the patch's lines were read" });
  try {
    const gaps = regions.flatMap((region) => unreadIn(region, [...lines.added.keys()], blocking) ?? []);
    const gravest = gaps.find((gap) => gap.blocking) ?? gaps[0];
    return gravest && skip(gravest);
  } catch (error) {
    return skip({ reason: `read as text: ${messageOf(error)}` });
  }
}

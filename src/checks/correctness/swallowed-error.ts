import type { Node } from '../../languages/program.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { sidesOf } from '../../semantic/expressions.ts';
import { mentions } from '../../semantic/keys.ts';
import { catchesEverything, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { hasComment, judged, matchAt, quote, sourceTool } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import { isRelease } from '../shared/resources.ts';
import type { Match } from '../tool.ts';

function isEmpty(body: Node | undefined): boolean {
  return statementsOf(body).every(({ syntax }) => syntax === 'pass_statement' || syntax === 'ellipsis');
}

function emptyHandler(handler: Node): Match[] {
  const parameter = child(handler, 'parameter');
  const attempt = handler.parent;
  const isBroad = catchesEverything(handler) || typeText(child(parameter ?? handler, 'type')) === 'RuntimeException';
  if (!attempt || !isEmpty(child(handler, 'body')) || !isBroad) return [];
  if (/^\$?(_|ignore|expected|unused)/i.test(parameter?.name ?? '') || hasComment(attempt)) return [];
  const body = child(attempt, 'body');
  const call = find(body, (node) => node.kind === 'call');
  if (!call || find(body, isRelease) || enclosing(attempt, 'finally', 'catch')) return [];
  const block = `the block that starts with \`${quote(statementsOf(body)[0] ?? call, 40)}\``;
  const question = `Would a failure in ${block} go unnoticed, where someone needs to know of it?`;
  // Most such blocks mean "if possible", which the code alone does not show.
  return [matchAt(handler, { what: `Every error in ${block} is caught and ignored` }, judged(false, question))];
}

/** It returns nil as the error of a function that has one. */
function reportsSuccess(exit: Node, error: Node): boolean {
  const value = exit.kind === 'return' ? child(exit, 'value') : undefined;
  const last = value?.kind === 'list' ? value.children.at(-1) : value;
  return (
    last?.kind === 'null' && /\berror,?\s*\)?$/.test(typeText(child(unitOf(exit), 'type'))) && !mentions(exit, error)
  );
}

/** Go's `if err != nil {}` and `if err != nil { return nil }`. */
function ignoredError(check: Node): Match[] {
  const condition = child(check, 'condition');
  const [error, nothing] = sidesOf(condition);
  if (condition?.op !== '!=' || nothing?.kind !== 'null' || !error || !isErrorVariable(error)) return [];
  const [only, other] = statementsOf(child(check, 'then'));
  if (other || (only ? !reportsSuccess(only, error) : child(check, 'else')) || hasComment(check)) return [];
  const what = `\`${error.name}\` is ${only ? 'set, and the function reports success' : 'tested and then ignored'}`;
  return [matchAt(only ?? check, { what }, judged(!only, `Should the caller be told of \`${error.name}\` here?`))];
}

export const swallowedError = sourceTool(
  'swallowed-error',
  'A failure is caught or tested, and then nothing is done about it.',
  (program, code) =>
    program.language === 'go' ? code.all('if').flatMap(ignoredError) : code.all('catch').flatMap(emptyHandler),
);

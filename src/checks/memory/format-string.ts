import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { argumentsOf, isPlace } from '../../semantic/expressions.ts';
import { branchValues } from '../../semantic/functions.ts';
import { cTool, codeOf, judged, matchAt, quote, replacing } from '../match.ts';
import { isLibraryCall, isMacro, isOutsideText } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const FORMAT_POSITION = new Map(
  Object.entries({ printf: 0, fprintf: 1, dprintf: 1, sprintf: 1, syslog: 1, snprintf: 2 }),
);

function isAlwaysLiteral(format: Node): boolean {
  const definitions = definitionsAt(format);
  const values = definitions.map(({ value }) => branchValues(value));
  return values.length > 0 && values.every((each) => each.length > 0 && each.every(({ kind }) => kind === 'string'));
}

function variableFormat(call: Node): Match[] {
  const all = argumentsOf(call);
  const format = all.at(-1);
  if (!format || FORMAT_POSITION.get(call.name ?? '') !== all.length - 1 || !isLibraryCall(call, /./)) return [];
  if (!isPlace(format) || isMacro(format) || isAlwaysLiteral(format)) return [];
  const sure = isOutsideText(format) || isLocal(bindingOf(format));
  const question = `Can \`${quote(format)}\` hold text from outside the program?`;
  const fix = replacing(format, `"%s", ${codeOf(format)}`);
  return [matchAt(call, { call: call.name ?? '', format }, { ...judged(sure, question), fix })];
}

export const formatString = cTool(
  'format-string',
  'A variable is used as a format, with nothing to fill it.',
  (_, code) => code.all('call').flatMap(variableFormat),
);

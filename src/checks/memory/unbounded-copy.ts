import type { Node } from '../../languages/program.ts';
import { parameterOf } from '../../semantic/bindings.ts';
import { constantOf } from '../../semantic/constants.ts';
import { argumentsOf, sizedBy, unwrap } from '../../semantic/expressions.ts';
import { usesBefore } from '../../semantic/uses.ts';
import { cTool, judged, matchAt, quote } from '../match.ts';
import { capacityOf, isLibraryCall, isMacro, isOutsideText } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const COPIES_TEXT = /^(gets|strcpy|strcat|wcscpy|sprintf|[fs]?scanf)$/;

function scannedWord(call: Node, all: Node[]): Match[] {
  const [format, ...targets] = call.name === 'scanf' ? all : all.slice(1);
  const conversions = format?.value?.match(/%[^%*a-zA-Z[]*[hl]*[a-zA-Z[]/g) ?? [];
  const buffer = targets.find((target, index) => /^%[s[]$/.test(conversions[index] ?? '') && capacityOf(target));
  if (!buffer) return [];
  const question = `Can the word that \`${call.name}\` reads be longer than \`${buffer.name}\`?`;
  const parts = { call: call.name ?? '', buffer, source: 'a word of any length' };
  return [matchAt(call, parts, judged(call.name !== 'sscanf', question))];
}

/** Nothing limits or measures its length. */
function hasAnyLength(text: Node): boolean {
  if (text.kind === 'if' || isMacro(text) || capacityOf(text) || constantOf(text) !== undefined) return false;
  return !usesBefore(text, text).some((use) => sizedBy(use.parent));
}

function copiedText(call: Node): Match[] {
  const all = argumentsOf(call).map(unwrap);
  const [buffer, second, ...rest] = all;
  if (!buffer) return [];
  if (call.name === 'gets') return [matchAt(call, { call: 'gets', buffer, source: 'a line of any length' })];
  if (call.name?.endsWith('scanf')) return scannedWord(call, all);
  if (!second || !capacityOf(buffer)) return [];
  const conversions = second.value?.match(/%[^%a-zA-Z]*[hlzj]*[a-zA-Z]/g) ?? [];
  const sources = call.name === 'sprintf' ? rest.filter((_, index) => conversions[index] === '%s') : [second];
  const source = sources.find(hasAnyLength);
  if (!source) return [];
  const question = `Can \`${quote(source)}\` be longer than \`${quote(buffer)}\` has room for?`;
  const parts = { call: call.name ?? '', buffer, source: `\`${quote(source)}\`` };
  return [matchAt(call, parts, judged(isOutsideText(source) || !!parameterOf(source), question))];
}

export const unboundedCopy = cTool(
  'unbounded-copy',
  'Text of any length is copied into a buffer of a fixed size.',
  (_, code) => code.all('call').flatMap((call) => (isLibraryCall(call, COPIES_TEXT) ? copiedText(call) : [])),
);

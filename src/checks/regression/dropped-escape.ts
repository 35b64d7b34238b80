import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { constantOf } from '../../semantic/constants.ts';
import { argumentsOf, holderOf } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { capture, codeOf, judged, replacing, wordOf, wordsOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { isAddedElsewhere, isNewlyConditional, isUsedAnew } from './replacement.ts';

const ESCAPES =
  /\b(escape\w*|esc|sanitiz\w+|sanitis\w+|htmlspecialchars|htmlentities|addslashes|purify|shellescape|strip tags|secure filename|(html|url|uri) encode|encode (uri\w*|html|for)|urlencode|rawurlencode)\b|^(quote( meta| plus| identifier)?|preg quote|h)$/;

function escapes(node: Node): boolean {
  return node.kind === 'call' && ESCAPES.test(wordsOf(node.name));
}

/** The operand of a removed call, where it now stands in the call's place or in the same text. */
function rawOperand(edit: Edit, call: Node, operand: Node): Node | undefined {
  const kept = edit.counterpart(operand);
  const isInText = kept?.parent?.kind === call.parent?.kind && /string|binary/.test(call.parent?.kind ?? '');
  return isInText ? kept : edit.unwrapped(call, operand);
}

function unescaped(edit: Edit, call: Node): Match[] {
  const operands = [...argumentsOf(call), receiverOf(call)].flatMap((operand) => operand ?? []);
  const raw = operands.map((operand) => rawOperand(edit, call, operand)).find(Boolean);
  // `name = escape(name)` was removed whole.
  const holder = holderOf(call);
  const value =
    raw ?? (holder && operands.some((operand) => same(operand, holder)) ? edit.inHead(holder).at(-1) : undefined);
  if (!value || constantOf(value) !== undefined) return [];
  const captures = capture({ value, escape: child(call, 'callee') ?? call });
  const sure = !isUsedAnew(edit, value) && !isNewlyConditional(edit, value) && !isAddedElsewhere(edit, wordOf(call));
  const question = `Can \`${captures.value}\` hold outside text that is now used without being escaped?`;
  const fix = raw && !edit.hasRenames ? replacing(raw, codeOf(call)) : undefined;
  return [removalOf(edit, call, { captures, ...judged(sure, question), fix }, raw)];
}

export const droppedEscape = editTool(
  'dropped-escape',
  'A value is used raw where it was escaped or sanitised.',
  (edit) => (edit.added.some(escapes) ? [] : edit.removed.filter(escapes).flatMap((call) => unescaped(edit, call))),
);

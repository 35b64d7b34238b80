import type { Node } from '../../languages/program.ts';
import { bindingOf, unitOf } from '../../semantic/bindings.ts';
import { isCall, unwrap } from '../../semantic/expressions.ts';
import { typeText } from '../../semantic/types.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { cTool, matchAt } from '../match.ts';
import { writtenTypeOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

function returnedLocal(exit: Node): Match[] {
  const returned = child(exit, 'value');
  const owner = unitOf(exit);
  if (!returned || !typeText(child(owner, 'type')).endsWith('*')) return [];
  const value = unwrap(returned);
  const taken = value.kind === 'unary' && value.op === '&' ? value.children[0] : undefined;
  const borrowed = isCall(value, /^c_str$/) ? receiverOf(value) : undefined;
  const variable = taken ?? borrowed ?? value;
  const binding = variable.kind === 'name' ? bindingOf(variable) : undefined;
  if (binding?.kind !== 'variable' || binding.unit !== owner) return [];
  if (binding.definitions[0]?.node.modifiers.some((word) => /static|extern/.test(word))) return [];
  const type = writtenTypeOf(variable);
  const isOnStack = taken ? !type.endsWith('&') : borrowed ? type.endsWith('string') : type.endsWith(']');
  return isOnStack ? [matchAt(exit, { variable })] : [];
}

export const danglingReturn = cTool(
  'dangling-return',
  'A function returns the address of one of its own variables.',
  (_, code) => code.all('return').flatMap(returnedLocal),
);

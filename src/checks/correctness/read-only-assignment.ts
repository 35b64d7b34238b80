import type { Node } from '../../languages/program.ts';
import { bindingOf, classOf, isThis } from '../../semantic/bindings.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { writesOf } from '../../semantic/patterns.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { child } from '../../syntax/nodes.ts';
import { isScript, matchAt, sourceTool } from '../match.ts';
import { accessorKindOf } from '../shared/accessors.ts';
import type { Match } from '../tool.ts';

/** The declaration that forbids a write to this variable or property, and what it makes it. */
function prohibitionOf(target: Node, write: Node): { declaration: Node; what: string } | undefined {
  if (target.kind === 'name') {
    const declaration = isScript(target) ? bindingOf(target)?.definitions[0]?.node : undefined;
    const isConstant =
      declaration && declaration !== write && declaration.modifiers.includes('const') && !write.declares;
    return isConstant ? { declaration, what: 'a constant' } : undefined;
  }
  const namesakes = target.kind === 'member' ? (functionsByName(target.program).get(target.name) ?? []) : [];
  if (namesakes.length === 0 || !isThis(child(target, 'object'))) return undefined;
  const [declaration, other] = namesakes.filter((fn) => declaringClass(fn) && declaringClass(fn) === classOf(target));
  const isGetterOnly =
    declaration && !other && accessorKindOf(declaration) === 'get' && !declaration.modifiers.includes('static');
  return isGetterOnly && !target.program.text.includes(`@${target.name}.setter`)
    ? { declaration, what: 'a property with no setter' }
    : undefined;
}

function forbiddenWrites(write: Node): Match[] {
  return (write.declares ? [] : writesOf(write)).flatMap(({ target }) => {
    const found = prohibitionOf(target, write);
    return found ? matchAt(write, { target, what: found.what, line: `${found.declaration.line}` }) : [];
  });
}

export const readOnlyAssignment = sourceTool(
  'read-only-assignment',
  'A constant, or a property with no setter, is assigned to.',
  (_, code) => [...code.all('assign'), ...code.all('unary')].flatMap(forbiddenWrites),
);

import type { Node } from '../../languages/program.ts';
import { fill } from '../../project/arguments.ts';
import type { Module, Site } from '../../project/index.ts';
import { pathsDeclaring } from '../../project/search.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { declaredType, typeOf, typeText } from '../../semantic/types.ts';
import { child } from '../../syntax/nodes.ts';
import { quote } from '../match.ts';

/** PHP converts one scalar to another, but none of these to another. */
type Category = 'a scalar' | 'an array' | 'an object';

function categoryOfType(name: string | undefined): Category | undefined {
  if (/^(string|int|float|bool|number|boolean)$/.test(name ?? '')) return 'a scalar';
  if (/^array$/i.test(name ?? '')) return 'an array';
  return /^[A-Z]/.test(name ?? '') ? 'an object' : undefined;
}

function categoryOf(argument: Node): Category | undefined {
  const binding = bindingOf(argument);
  if (binding && binding.definitions.length > 1) return undefined;
  if (originOf(argument).kind === 'map') return 'an array';
  const known = categoryOfType(typeOf(argument)?.name);
  const isArrowed =
    isLocal(binding) && binding?.references.some(({ role, parent }) => role === 'object' && parent?.op === '->');
  const isTyped = binding?.references.some(
    ({ parent }) => parent?.op === 'instanceof' || /^is_/.test(parent?.name ?? ''),
  );
  return known ?? (isArrowed && !isTyped ? 'an object' : undefined);
}

/** PHP converts an object that has `__toString`, which a base class, a trait or a library may give it. */
function mayBeText(module: Module, argument: Node): boolean {
  const name = typeOf(argument)?.name;
  const paths = name ? pathsDeclaring(name, module).items : [];
  const mayConvert = (path: string): boolean =>
    /__toString|\b(extends|interface)\s|^[ \t]+use\s/m.test(module.project.tree.read(path) ?? '');
  return paths.length === 0 || paths.some(mayConvert);
}

/** PHP checks declared types only when the call runs. */
export function mistypedArgument({ module, node: call }: Site, fn: Node): string | undefined {
  const { given, spread } = fill(call, fn);
  for (const [parameter, [argument]] of call.program.language === 'php' && !spread ? given : []) {
    const wanted = categoryOfType(declaredType(parameter)?.name);
    if (!argument || !wanted) continue;
    const passed = argument.kind === 'null' ? declaredNullness(parameter) === 'never' && 'null' : categoryOf(argument);
    if (passed === 'an object' && declaredType(parameter)?.name === 'string' && mayBeText(module, argument)) continue;
    if (passed && passed !== wanted) {
      const value = passed === 'null' ? 'null' : `\`${quote(argument, 30)}\`, which is ${passed},`;
      return `passes ${value} for \`${typeText(child(parameter, 'type'))} ${parameter.name}\``;
    }
  }
  return undefined;
}

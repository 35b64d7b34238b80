import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, type Site, definitionOf } from '../../project/index.ts';
import { parameterOf } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { callsOf } from '../../semantic/functions.ts';
import { mentions } from '../../semantic/keys.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { MOST_USES, occurrencesOf, routineOf, writerOf } from '../../semantic/uses.ts';
import { child } from '../../syntax/nodes.ts';
import { isScript, quote } from '../match.ts';
import { hasWrittenLine, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { nullWord, report } from './report.ts';
import { isUntestedUse } from './tested.ts';
import { nullTestOf, surelyFailing } from './uses.ts';

/** The declaration of a class's field, where it allows null. */
function nullableDeclarationOf(module: Module, field: Node): Site | undefined {
  const site = definitionOf(module, field);
  // Where TypeScript is not strict, `id?: number` is written for whatever a new record lacks.
  if (site?.node.kind !== 'assign' || site.node.modifiers.includes('optional')) return undefined;
  return declaringClass(site.node) && declaredNullness(site.node) === 'nullable' ? site : undefined;
}

/**
 * The field of a typed parameter is used with no test, though its declaration allows null. A class's own field is often
 * null only until it has been set up. A compiled language's other files are not parsed for this.
 */
export function untestedField(module: Module, value: Node): Match | undefined {
  if (value.role !== 'object' || !(traitsOf(value).dynamic || isScript(value))) return undefined;
  const root = child(value, 'object');
  const use = root && child(parameterOf(root), 'type') && hasWrittenLine(module, value.line) && surelyFailing(value);
  if (!use) return undefined;
  const others = occurrencesOf(value).slice(0, MOST_USES);
  if (others.some((other) => nullTestOf(other) || writerOf(other)) || others.find(surelyFailing) !== value)
    return undefined;
  const isTrusting = (other: Node): boolean =>
    other.name === value.name && routineOf(other) !== routineOf(value) && isUntestedUse(other);
  const declaration =
    isUntestedUse(value) && !module.program.all('member').some(isTrusting) && nullableDeclarationOf(module, value);
  if (!declaration) return undefined;
  const reason = `\`${quote(value)}\` is ${nullWord(value)}, as its declaration allows (${placeAt(declaration, module)})`;
  const steps = [stepAt(declaration, module, `may be ${nullWord(value)}`)];
  // A condition around the use, or around a call of its function, may show that the field is set.
  const mayBeSet =
    conditionsAt(value).some(({ test, subject }) => mentions(subject ?? test, root)) ||
    callsOf(routineOf(value)).some((call) => conditionsAt(call).length > 0);
  return report(module, { value, use }, { reason, steps, sure: !mayBeSet });
}

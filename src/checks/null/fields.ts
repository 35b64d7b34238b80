import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, type Site, definitionOf } from '../../project/index.ts';
import { bindingOf, isLocal, isThis } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { argumentsOf, rootOf } from '../../semantic/expressions.ts';
import { callsOf } from '../../semantic/functions.ts';
import { mentions } from '../../semantic/keys.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { MOST_USES, routineOf, writerOf } from '../../semantic/uses.ts';
import { child, dottedName } from '../../syntax/nodes.ts';
import { isScript } from '../match.ts';
import { hasWrittenLine, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { nullWord, report } from './report.ts';
import { isUntestedUse, matchOf, surelyFailing } from './tested.ts';
import { isAboutNull, nullTestOf } from './uses.ts';

/** So many other functions must test a field for that to be the rule. */
const FEWEST_TESTING = 2;

const byName = memo((program: Program) =>
  groupBy([...program.all('member'), ...program.all('name')], ({ name }) => name),
);

/** Every place in the file that means the same field, or is spelt the same. None for a very common name. */
function occurrencesInFile(field: Node): Node[] {
  const binding = bindingOf(field);
  const namesakes = byName(field.program).get(field.name) ?? [];
  return (namesakes.length > MOST_USES ? [] : namesakes).filter((other) =>
    binding ? bindingOf(other) === binding : dottedName(other) === dottedName(field),
  );
}

/** Django's `null=True` and SQLAlchemy's `nullable=True`. */
function isNullableColumn(declaration: Node): boolean {
  return argumentsOf(child(declaration, 'value')).some(
    (option) => /^null(able)?$/.test(option.name ?? '') && child(option, 'value')?.value === 'True',
  );
}

/** A compiled language's other files are not parsed for this, since few of their fields say anything. */
function nullableDeclarationOf(module: Module, field: Node): Site | undefined {
  const own = bindingOf(field)?.definitions[0]?.node;
  const site = own
    ? { module, node: own }
    : (traitsOf(field).dynamic || isScript(field)) && definitionOf(module, field);
  if (!site || site.node.kind !== 'assign' || !declaringClass(site.node)) return undefined;
  return declaredNullness(site.node) === 'nullable' || isNullableColumn(site.node) ? site : undefined;
}

/** A condition around the use, or around a call of its function, may show that the field is set. */
function mayBeSettled(field: Node): boolean {
  const root = rootOf(field);
  const isOwn = isThis(root) || bindingOf(root)?.kind === 'field';
  return (
    conditionsAt(field).some(({ test, subject }) => isOwn || mentions(subject ?? test, root)) ||
    callsOf(routineOf(field)).some((call) => conditionsAt(call).length > 0)
  );
}

/** A field is used with no test, though the other functions of the file test it, or its declaration allows null. */
export function untestedField(module: Module, value: Node): Match | undefined {
  const use = value.role === 'object' && hasWrittenLine(module, value.line) ? surelyFailing(value) : undefined;
  if (!use || !(value.kind === 'member' || bindingOf(value)?.kind === 'field') || !dottedName(value)) return undefined;
  const routines = groupBy(occurrencesInFile(value), routineOf);
  const own = routines.get(routineOf(value));
  const isHandled = (other: Node): boolean => !!nullTestOf(other) || !!writerOf(other);
  if (!own || own.some(isHandled) || own.find(surelyFailing) !== value) return undefined;
  const others = [...routines.values()].filter((uses) => uses !== own);
  if (others.some((uses) => !uses.some(isHandled) && uses.some(surelyFailing))) return undefined;
  const tests = others.flatMap((uses) => uses.map(nullTestOf).find((test) => test && isAboutNull(test, use)) ?? []);
  const [test] = tests;
  if (test && tests.length >= FEWEST_TESTING) {
    const remark = `. The ${tests.length} other functions that use it test it first, as line ${test.node.line} does`;
    // Another function's variable of the same name holds another value.
    const root = rootOf(value);
    const isShared = isThis(root) || !isLocal(bindingOf(root));
    return isUntestedUse(value)
      ? matchOf(module, { value, use }, test, remark, isShared && !mayBeSettled(value))
      : undefined;
  }
  // A class's own field is often null only until it has been set up.
  const declaration = test || !bindingOf(value) ? nullableDeclarationOf(module, value) : undefined;
  if (!declaration || !isUntestedUse(value)) return undefined;
  const reason = `\`${dottedName(value)}\` is ${nullWord(value)}, as its declaration allows (${placeAt(declaration, module)})`;
  const steps = [stepAt(declaration, module, `may be ${nullWord(value)}`)];
  return report(module, { value, use }, { reason, steps, sure: !mayBeSettled(value) });
}

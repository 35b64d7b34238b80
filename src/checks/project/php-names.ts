import { folderOf } from '../../change/tree.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { pathsWith } from '../../project/search.ts';
import { isThis } from '../../semantic/bindings.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { matchAt } from '../match.ts';
import type { Match } from '../tool.ts';

/** In a namespace, even PHP's own classes need an import or a backslash. */
const BUILT_IN =
  /^(Throwable|(Runtime|InvalidArgument|Logic|PDO|Json)?Exception|Date(Time(Immutable|Zone)?|Interval)|PDO|stdClass|ZipArchive|DOMDocument)$/;

/** The names of the classes that must exist for the code to work: those that are made, called or caught. */
function classUses({ program }: Module): { name: string; node: Node }[] {
  const isUsed = ({ syntax, role, parent }: Node): boolean =>
    syntax === 'name' &&
    (role === 'callee' ? parent?.op === 'new' : role === 'object' && parent?.op === '::' && parent.name !== 'class');
  const caught = program.all('type').filter(({ parent }) => parent?.kind === 'catch');
  return [
    ...program.all('name').flatMap((node) => (isUsed(node) ? { name: node.name ?? '', node } : [])),
    ...caught.flatMap((node) => (node.value ?? '').split('|').map((name) => ({ name: name.trim(), node }))),
  ].filter(({ name }) => /^([A-Z]\w*|stdClass)$/.test(name));
}

/** The full name that other files import a class by, unless the file's own namespace has such a class. */
function importElsewhere(module: Module, name: string, namespace: string): string | undefined {
  const { tree } = module.project;
  if (tree.has(`${folderOf(module.path)}/${name}.php`)) return undefined;
  const { items, complete } = pathsWith(name, module);
  const texts = items.map((path) => tree.read(path) ?? '');
  const declares = new RegExp(`\\b(class|interface|trait|enum) +${name}\\b`, 'i');
  if (!complete || texts.some((text) => text.includes(`namespace ${namespace};`) && declares.test(text)))
    return undefined;
  const imports = new RegExp(`\\buse \\\\?((?:\\w+\\\\)+${name});`);
  const imported = texts.flatMap((text) => imports.exec(text)?.[1] ?? []);
  // A library may have classes in the same namespace.
  return imported.includes(`${namespace}\\${name}`) ? undefined : BUILT_IN.test(name) ? name : imported[0];
}

function unimportedClasses(module: Module): Match[] {
  const { program } = module;
  const [namespace, other] = program.all('namespace');
  if (!namespace?.name || other) return [];
  const known = new Set([...program.all('import'), ...program.all('class')].map(({ name }) => name?.toLowerCase()));
  const unknown = classUses(module).filter(({ name }) => !known.has(name.toLowerCase()));
  return [...groupBy(unknown, ({ name }) => name)].flatMap(([name, [first]]) => {
    const full = importElsewhere(module, name, (namespace.name ?? '').replaceAll('.', '\\'));
    return first && full ? matchAt(first.node, { name, advice: `Add \`use ${full};\`.` }) : [];
  });
}

function thisInStatic({ program }: Module): Match[] {
  return program
    .all('name')
    .filter(
      (node) =>
        node.syntax === 'variable_name' && isThis(node) && enclosing(node, 'function')?.modifiers.includes('static'),
    )
    .map((node) => matchAt(node, { name: '$this', advice: 'Use `self::`, or make the method not static.' }));
}

/** PHP finds these only when the line runs. */
export function undefinedInPhp(module: Module): Match[] {
  return [...unimportedClasses(module), ...thisInStatic(module)];
}

import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import type { Match } from '../tool.ts';
import { earlierModule, hasWrittenLine } from './change.ts';
import { JAVASCRIPT_GLOBALS } from './globals.ts';
import { hintFor, meantBy } from './spelling.ts';
import { lineOf, templateExpressionsOf } from './vue-template.ts';

/** A name that is not a member, a key or a filter. */
const NAME = /(?<![\w$.]|[^|]\| ?)[a-z]\w*(?![\w$])(?!\s*:)/g;
const KEYWORD = /^(true|false|null|in|of|as|new|delete|typeof|instanceof|void|if|else|return|await|async|props)$/;
const BINDS = /^(v-for|v-slot|#|slot-scope)/;
/** The script takes names from somewhere that it does not spell out. */
const OPEN =
  /\b(mixins|extends)\s*:|\.\.\.(?!map[A-Z]\w+\()|map[A-Z]\w+\(\s*\w|defineProps(<\s*\w|\(\s*\w)|props:\s*\w|return\s+use[A-Z]|\bdata\(\)\s*\{[^{}]*\breturn\s+\w|\bextends\b/;

/** The script, without the places where it only reads a name from `this`. */
function declarationsOf({ source }: Module): string {
  const scripts = source.text.match(/<script[^]*?<\/script>/g) ?? [];
  return scripts.join().replace(/\bthis\.\w+\b(?!\s*=[^=])/g, '');
}

/** `this` in one of the component's own methods. An inner function may be called on anything. */
function isComponent(object: Node | undefined): boolean {
  let method = object?.name === 'this' ? enclosing(object, 'function') : undefined;
  while (method?.syntax === 'arrow_function') method = enclosing(method, 'function');
  return !!method && enclosing(method, 'function', 'export')?.kind === 'export';
}

/** Each name that the template or `this.x` asks of the component, with the first line that does. */
function namesAsked(module: Module): Map<string, number> {
  const expressions = templateExpressionsOf(module);
  const bound = expressions.flatMap(({ attribute, code }) => {
    // Other than loops and slots, only a function or a cast has names of its own.
    if (!BINDS.test(attribute) && !/=>|\b(function|as|const|let)\b/.test(code)) return [];
    return code.replace(/\s(in|of)\s[^]*/, '').match(/\w+/g) ?? [];
  });
  const ownNames = new Set(bound);
  const inTemplate = expressions.flatMap((expression) =>
    [...expression.code.matchAll(NAME)]
      .filter(([name]) => !ownNames.has(name) && !KEYWORD.test(name) && !JAVASCRIPT_GLOBALS.has(name))
      .map(({ 0: name, index }): [string, number] => [name, lineOf(module, expression, index)]),
  );
  const inScript = module.program
    .all('member')
    .filter((node) => isComponent(child(node, 'object')) && /^[a-z]/.test(node.name ?? '') && node.role !== 'target')
    .map(({ name = '', line }): [string, number] => [name, line]);
  return new Map([...inTemplate, ...inScript].reverse());
}

/** A plugin, a global mixin or Nuxt's imports may give it to every component. */
function isGlobal(name: string, module: Module): boolean {
  const { tree } = module.project;
  const hasAutoImports = tree.paths.some((path) => /(^|\/)(nuxt\.config|auto-imports\.d)\./.test(path));
  const gives = new RegExp(
    `globalProperties|Vue\\.prototype|\\.mixin\\(${hasAutoImports ? `|export .*\\b${name}\\b` : ''}`,
  );
  const others = pathsWith(name, module).items.filter((path) => path !== module.path);
  if (others.some((path) => gives.test(tree.read(path) ?? ''))) return true;
  // A global mixin's members may be in any script.
  const hasMixin = pathsWith('mixin', module).items.some((path) => tree.read(path)?.includes('.mixin('));
  return hasMixin && others.some((path) => !path.endsWith('.vue'));
}

/** The names that a Vue component uses and that its script never mentions. */
export function undefinedInComponent(module: Module): Match[] {
  if (!module.path.endsWith('.vue')) return [];
  const script = declarationsOf(module);
  // A prop may be declared as `bar-color`.
  const camelCase = script.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const words = new Set(`${script} ${camelCase}`.match(/\w+/g));
  const earlier = earlierModule(module);
  return [...namesAsked(module)].flatMap(([name, line]): Match[] => {
    if (words.has(name)) return [];
    const wasDeclared = !!earlier && wordPattern(name).test(declarationsOf(earlier));
    const isNew = hasWrittenLine(module, line) && !(earlier && namesAsked(earlier).has(name));
    if (!(wasDeclared || isNew) || OPEN.test(script) || isGlobal(name, module)) return [];
    return [{ line, captures: { name, advice: hintFor(meantBy(name, words)) }, certainty: 'likely' }];
  });
}

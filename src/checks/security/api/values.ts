import { memo } from '../../../core/memo.ts';
import type { Node } from '../../../languages/program.ts';
import { type Module, definitionOf } from '../../../project/index.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { constantOf } from '../../../semantic/constants.ts';
import { originOf } from '../../../semantic/definitions.ts';
import { argumentsOf, isCall, isLiteral, termsOf } from '../../../semantic/expressions.ts';
import { qualifiedName } from '../../../semantic/names.ts';
import { child, children, excerpt, receiverOf } from '../../../syntax/nodes.ts';

const MAX_STEPS = 4;
const MAX_PROPERTY_FILES = 4;

/** The files that the code names, or else the one that Spring reads. */
const propertyTexts = memo(({ program, project: { tree } }: Module): string[] => {
  const named = program.all('string').flatMap(({ value = '' }) => /[\w.-]+\.properties$/.exec(value.slice(-99)) ?? []);
  const names = new Set(named.length > 0 ? named : ['application.properties']);
  return tree.paths
    .filter((path) => names.has(path.slice(path.lastIndexOf('/') + 1)) && !/(^|\/)tests?\//.test(path))
    .slice(0, MAX_PROPERTY_FILES)
    .flatMap((path) => tree.read(path) ?? []);
});

function propertyValues(module: Module, key: string, fallback: string[]): string[] {
  const values = propertyTexts(module).flatMap((text) => {
    const entries = text.split('\n').map((line) => /^([^\s=:]+)\s*[=:]?\s*(.*)$/.exec(line.trim()));
    return entries.findLast((entry) => entry?.[1] === key)?.[2] ?? [];
  });
  return values.length > 0 ? values : fallback;
}

/** The value of a field such as `@Value("${key:fallback}") String name`. */
function injectedValues(module: Module, declaration: Node | undefined): string[] | undefined {
  const annotation = children(declaration, 'annotation').find(({ name }) => name === 'Value');
  const written = annotation ? excerpt(module.program, annotation, 200) : '';
  const [, key, fallback] = /"\\?\$\{([^:}]+)(?::([^}]*))?\}"/.exec(written) ?? [];
  return key ? propertyValues(module, key, fallback ? [fallback] : []) : undefined;
}

function isConstant(name: string, { modifiers, syntax }: Node): boolean {
  return /^[A-Z][A-Z\d_]+$/.test(name) || /\b(const|final|readonly|val)/.test([syntax, ...modifiers].join(' '));
}

/**
 * What an expression holds, as text: a constant from any file, an entry of a properties file, or the resolved name of a
 * library's constant. A list and a union of flags give each of their items.
 */
export function valuesOf(module: Module, node: Node | undefined, steps = 0): string[] {
  if (!node || steps > MAX_STEPS) return [];
  const constant = constantOf(node);
  if (constant !== undefined) return [String(constant)];
  const origin = originOf(node);
  const inner = (part: Node | undefined): string[] => valuesOf(module, part, steps + 1);
  if (origin.kind === 'list') return origin.children.flatMap(inner);
  if (origin.kind === 'binary') return origin.op === '|' ? termsOf(origin, '|').flatMap(inner) : [];
  if (isCall(origin, /^getProperty$/)) {
    const [key, fallback] = argumentsOf(origin);
    return inner(key).flatMap((name) => propertyValues(module, name, inner(fallback)));
  }
  if (origin.kind !== 'name' && origin.kind !== 'member') return [];
  const definition = definitionOf(module, origin);
  if (definition?.kind !== 'variable') return [qualifiedName(origin) ?? []].flat();
  const value = isConstant(definition.name, definition.node) ? child(definition.node, 'value') : undefined;
  return injectedValues(definition.module, definition.node) ?? valuesOf(definition.module, value, steps + 1);
}

const TO_BYTES = /^(from|getBytes|toByteArray|encode|decode|fromhex|unhexlify|b64decode|FromBase64String|hex2bin)$/i;
const ZEROS = /^(alloc|byte|bytes|ByteArray|Uint8Array|make|str_repeat)$/;

/** Bytes that are the same on every run: written out, or zeros that nothing can have filled. */
export function isFixed(node: Node, steps = 0): boolean {
  if (steps > MAX_STEPS) return false;
  const origin = originOf(node);
  const constant = constantOf(node);
  if (constant !== undefined) return typeof constant === 'string' && constant !== '';
  const isUntouched = origin === node || (bindingOf(node)?.references.length ?? 0) <= 2;
  if (origin.kind === 'list') return isUntouched && origin.children.length > 0 && origin.children.every(isLiteral);
  if (origin.kind !== 'call') return false;
  const [first] = argumentsOf(origin);
  if (ZEROS.test(origin.name ?? '')) return isUntouched && argumentsOf(origin).some(({ kind }) => kind === 'number');
  const text = receiverOf(origin);
  return TO_BYTES.test(origin.name ?? '') && [text, first].some((part) => !!part && isFixed(part, steps + 1));
}

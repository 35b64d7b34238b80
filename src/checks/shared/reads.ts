import { memo } from '../../core/memo.ts';
import { countWhile } from '../../core/order.ts';
import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Binding, bindingOf, isLocal, isWrite, unitOf } from '../../semantic/bindings.ts';
import { isReachable } from '../../semantic/constants.ts';
import { followPaths } from '../../semantic/paths.ts';
import { writes } from '../../semantic/uses.ts';
import { child, contains, walk } from '../../syntax/nodes.ts';

/** Code that reads a function's variables without naming them, or that only some builds have. */
const READS_ANY_VARIABLE: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /\b(eval|arguments)\b/,
  python: /\b(eval|exec|locals|vars)\(|\.query\(.*@/,
  ruby: /\b(eval|binding)\b|\bsuper\b(?!\()/,
  php: /\b(eval|compact|func_get_args?|get_defined_vars|(include|require)(_once)?)\b|\$\$|\$\{/,
  c: /^\s*#\s*(if|define)/m,
  csharp: /^\s*#\s*if/m,
  rust: /#\[cfg/,
};
/** A word that is not the name of a member. */
const FREE_WORD = /\$\w+|(?<![\w$]|[^.]\.|->)\w+/g;

function withoutComments(unit: Node): string {
  const { comments, text } = unit.program;
  const [first, last] = [unit.start, unit.end].map((offset) => countWhile(comments, ({ start }) => start < offset));
  const inside = comments.slice(first, last);
  return [...inside, undefined]
    .map((comment, at) => text.slice(inside[at - 1]?.end ?? unit.start, comment?.start ?? unit.end))
    .join(' ');
}

/**
 * How many more times a function spells each word than it has variables and keys of that name. Undefined where its
 * variables can be read without being named.
 */
const unexplainedWords = memo((unit: Node): Map<string, number> | undefined => {
  const code = withoutComments(unit);
  if (
    READS_ANY_VARIABLE[traitsOf(unit).family]?.test(code) ||
    unit.program.errors.some((error) => contains(unit, error))
  )
    return undefined;
  const counts = new Map<string, number>();
  const add = (word: string, count: number): unknown => counts.set(word, (counts.get(word) ?? 0) + count);
  for (const word of code.match(FREE_WORD) ?? []) add(word, 1);
  walk(unit, (node) => {
    const isBareKey = node.kind === 'pair' && !child(node, 'key') && child(node, 'value')?.start !== node.start;
    // Ruby's `{ total: }` reads the variable of that name.
    const isShorthand = node.role === 'key' && node.parent?.children.length === 1;
    if (node.name && !isShorthand && (node.kind === 'name' || node.kind === 'parameter' || isBareKey))
      add(node.name, -1);
  });
  return counts;
});

/** A local variable or a parameter whose every use is among its references: none is in a macro, a template or `eval`. */
export function isPlainLocal(binding: Binding): boolean {
  if (!isLocal(binding) || /^\$?(_|unused|ignore|dummy)/i.test(binding.name)) return false;
  const isAlias = binding.definitions.some(
    ({ kind, node }) =>
      kind === 'address' ||
      node.modifiers.some((word) => /^(static|ref|out|using|volatile)$/.test(word)) ||
      isReference(node),
  );
  const unexplained = isAlias ? undefined : unexplainedWords(binding.unit);
  return !!unexplained && (unexplained.get(binding.name) ?? 0) <= 0;
}

/** PHP's `$a = &$b` and `as &$a`, and C++'s `T &a`. */
function isReference(definition: Node): boolean {
  const { language, text } = definition.program;
  const header = text.slice(definition.start, child(definition, 'body')?.start ?? definition.end).slice(0, 200);
  return /^(php|cpp)$/.test(language) && /(?<!&)&(?!&)/.test(header);
}

export function readsOf(binding: Binding | undefined): Node[] {
  return binding?.references.filter((use) => !isWrite(use)) ?? [];
}

export function isUnread(binding: Binding | undefined): boolean {
  return !!binding && readsOf(binding).length === 0 && isPlainLocal(binding);
}

/** What becomes of a value that is stored in a local variable and read on no path. Undefined if it may be read. */
export function unreadStore(variable: Node, assign: Node): 'overwritten' | 'abandoned' | undefined {
  const binding = bindingOf(variable);
  if (!binding || !isLocal(binding) || binding.references.some((use) => unitOf(use) !== unitOf(assign)))
    return undefined;
  if (binding.unit !== unitOf(assign) || binding.definitions.some(({ kind }) => kind === 'address')) return undefined;
  // No path leads on from code that a constant seems to rule out.
  if (!isReachable(assign)) return undefined;
  // A bare `return` reads Go's named results.
  const isResult = binding.definitions[0]?.node.kind === 'type';
  let [isRead, isOverwritten] = [false, false];
  const outcome = followPaths(assign, {
    passes: (node) => {
      isRead ||=
        node.kind === 'return'
          ? isResult && !child(node, 'value')
          : node.kind === 'name' && bindingOf(node) === binding;
      const overwrites = node.kind !== 'unary' && writes(node, variable);
      isRead ||= overwrites && node.kind === 'assign' && node.op !== '=';
      isOverwritten ||= overwrites;
      return !isRead && !overwrites;
    },
  });
  if (isRead || outcome === 'limit') return undefined;
  return isOverwritten ? 'overwritten' : 'abandoned';
}

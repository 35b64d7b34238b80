import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { type Binding, isLocal, isWrite } from '../../semantic/bindings.ts';
import { child, contains, walk } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';

/** These read a function's variables without naming them. */
const READS_ALL_VARIABLES =
  /\b(eval|locals|vars|compact|func_get_args?|get_defined_vars|include(_once)?|require_once)\b|\bbinding\b[^.(]|\brequire\b[^(]|\barguments\b|\bsuper\b\s*[^\s(.:]|\bsuper\n|\$\$\w|^\s*#\s*(if|define)|#\[cfg/m;
/** A word that is not the name of a member. */
const FREE_WORD = /\$\w+|(?<![\w$]|[^.]\.|->)\w+/g;

/** How often each word stands in a function, outside comments. Undefined where its variables can be read unseen. */
const wordCountsOf = memo((unit: Node): Map<string, number> | undefined => {
  const { comments, errors, text } = unit.program;
  if (errors.some((error) => contains(unit, error))) return undefined;
  const inside = comments.filter((comment) => contains(unit, comment));
  const code = [...inside, undefined]
    .map((comment, at) => text.slice(inside[at - 1]?.end ?? unit.start, comment?.start ?? unit.end))
    .join(' ');
  if (READS_ALL_VARIABLES.test(code)) return undefined;
  const counts = new Map<string, number>();
  for (const word of code.match(FREE_WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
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
  return !isAlias && isAccountedFor(binding);
}

/** PHP's `$a = &$b` and `as &$a`, and C++'s `T &a`. */
function isReference(definition: Node): boolean {
  return (
    /^(php|cpp)$/.test(definition.program.language) && /^[^{(]*(?<!&)&(?!&)/.test(codeOf(definition).slice(0, 200))
  );
}

export function readsOf(binding: Binding | undefined): Node[] {
  return binding?.references.filter((use) => !isWrite(use)) ?? [];
}

export function isUnread(binding: Binding | undefined): boolean {
  return !!binding && readsOf(binding).length === 0 && isPlainLocal(binding);
}

/** Each place where its function spells the name is a known variable, parameter or key. */
function isAccountedFor({ name, unit }: Binding): boolean {
  const counts = wordCountsOf(unit);
  const word = name.replace('$', '');
  let known = 0;
  walk(unit, (node) => {
    const isSpelt =
      node.kind === 'name' ||
      node.kind === 'parameter' ||
      (node.kind === 'pair' && !child(node, 'key') && child(node, 'value')?.start !== node.start);
    if (isSpelt && node.name?.replace('$', '') === word) known++;
  });
  return !!counts && (counts.get(name) ?? 0) <= known;
}

import type { Node } from '../../languages/program.ts';
import { bindingsIn, classOf, memberOf } from '../../semantic/bindings.ts';
import { nodesOf } from '../../semantic/uses.ts';
import { child, find, functionName } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';
import { modulesTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { type Growth, type Member, growthOf, isEnum, omission } from './growth.ts';

const HANDLES_ALL =
  /\b(equals?|eq|hash|compare|copy|clone|dup\w*|reset|clear|merge|swap|assign|(de)?seriali[sz]e|(un)?marshal|(to|from|as) (json|dict|map|array|hash|parcel)|parcel)\b|^operator$/;

function fieldsOf(owner: Node): Member[] {
  return (isEnum(owner) ? [] : bindingsIn(owner)).flatMap(({ kind, name, definitions: [first] }) => {
    const isState =
      kind === 'field' && first && !first.node.modifiers.some((word) => /static|const|transient/.test(word));
    return isState ? { name, node: first.node } : [];
  });
}

/** `open` for `isOpen`, `getOpen` and `_open`. */
function plain(name: string | undefined): string {
  return wordsOf(name).replace(/^(get|set|is) /, '');
}

/** A field that is worked out from the others, or that holds no data, need not be handled. */
function isDerived({ name, node }: Member, { owner, kept }: Growth): boolean {
  const isKept = (part: Node): boolean => kept.some((other) => plain(other) === plain(part.name));
  const definitions = memberOf(owner, name)?.definitions ?? [];
  return (
    !!child(node, 'body') ||
    /cache|lock|mutex/i.test(codeOf(node)) ||
    definitions.some(({ value }) => find(value, isKept))
  );
}

function forgotten(growth: Growth, methods: Node[]): Match[] {
  const { module, owner, kept, added } = growth;
  const complete = methods
    .filter((method) => classOf(child(method, 'body') ?? method) === owner)
    .map((node) => ({ node, mentioned: new Set(nodesOf(node).map(({ name }) => plain(name))) }))
    .filter(({ mentioned }) => kept.every((name) => mentioned.has(plain(name))));
  return added.flatMap((field) => {
    const node = complete.find(({ mentioned }) => !mentioned.has(plain(field.name)))?.node;
    return node && !isDerived(field, growth)
      ? omission(growth, field, { module, node }, `\`${functionName(node)}\``)
      : [];
  });
}

export const forgottenField = modulesTool(
  'forgotten-field',
  'A new field is left out of a method that copies, compares, serialises or resets all the others.',
  (before, after) => {
    const methods = after.program.all('function').filter((node) => HANDLES_ALL.test(wordsOf(functionName(node))));
    const growths = methods.length > 0 ? growthOf(before, after, fieldsOf) : [];
    return growths.flatMap((growth) => forgotten(growth, methods));
  },
);

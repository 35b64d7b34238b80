import type { Node } from '../../languages/program.ts';
import { bindingsIn, classOf } from '../../semantic/bindings.ts';
import { nodesOf } from '../../semantic/uses.ts';
import { child, functionName } from '../../syntax/nodes.ts';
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

function leftOutOf(method: Node, growth: Growth): Match[] {
  const mentioned = new Set(nodesOf(method).map(({ name }) => plain(name)));
  if (
    classOf(child(method, 'body') ?? method) !== growth.owner ||
    !growth.kept.every((name) => mentioned.has(plain(name)))
  )
    return [];
  return growth.added
    .filter(
      ({ name, node }) =>
        !mentioned.has(plain(name)) && !child(node, 'body') && !/cache|lock|mutex/i.test(codeOf(node)),
    )
    .map((field) => omission(growth, field, { module: growth.module, node: method }, `\`${functionName(method)}\``));
}

export const forgottenField = modulesTool(
  'forgotten-field',
  'A new field is left out of a method that copies, compares, serialises or resets all the others.',
  (before, after) => {
    const methods = after.program.all('function').filter((node) => HANDLES_ALL.test(wordsOf(functionName(node))));
    const growths = methods.length > 0 ? growthOf(before, after, fieldsOf) : [];
    return growths.flatMap((growth) => methods.flatMap((method) => leftOutOf(method, growth)));
  },
);

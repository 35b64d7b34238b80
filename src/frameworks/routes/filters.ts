import type { Node } from '../../languages/program.ts';
import { classOf } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { child, children } from '../../syntax/nodes.ts';
import type { RouteModel } from '../schema.ts';
import { itemsOf, optionsIn, positionalIn, textIn } from './arguments.ts';

function appliesTo(filter: Node, action: Node): boolean {
  const [only] = optionsIn(argumentsOf(filter), /^only$/);
  const [except] = optionsIn(argumentsOf(filter), /^except$/);
  const lists = (actions: Node | undefined): boolean => itemsOf(actions).some((item) => textIn(item) === action.name);
  return only ? lists(only) : !lists(except);
}

/** The middleware that calls in a class's body, such as `before_action`, put before one of its actions. */
export function filtersOf(action: Node, { use = [], skip = [] }: RouteModel): Node[] {
  const calls = child(classOf(action), 'body')?.children.filter(({ kind }) => kind === 'call') ?? [];
  const givenTo = (words: string[]): Node[] =>
    calls
      .filter((call) => words.includes(call.name ?? '') && appliesTo(call, action))
      .flatMap((call) => positionalIn(argumentsOf(call)));
  const skipped = givenTo(skip).map(textIn);
  return givenTo(use).filter((filter) => !skipped.includes(textIn(filter) ?? ''));
}

/** The middleware that a handler asks for in its parameters, such as `user = Depends(current_user)`. */
export function dependenciesOf(handler: Node, { use = [] }: RouteModel): Node[] {
  return children(handler, 'parameter')
    .flatMap((parameter) => parameter.children)
    .filter(({ kind, name = '', value }) =>
      kind === 'type' ? use.some((word) => value?.includes(`${word}(`)) : kind === 'call' && use.includes(name),
    );
}

import type { Node } from '../../languages/program.ts';
import { type Module, definitionOf } from '../../project/index.ts';
import { argumentsOf, isCall, isLiteral } from '../../semantic/expressions.ts';
import { callsByName, parametersOf } from '../../semantic/functions.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, matchAt, replacing } from '../match.ts';
import type { Match } from '../tool.ts';
import { hasWrittenLine, moduleTool, placeAt, stepAt, writtenCalls } from './change.ts';

/** The handlers that written code gives by name to an element or to `addEventListener`, or to an `on` of its own. */
function namedHandlers(module: Module): Node[] {
  const listeners = writtenCalls(module).filter((call) => isCall(call, /^(addEventListener|on)$/));
  const attributes = module.program
    .all('element')
    .flatMap(argumentsOf)
    .filter(({ name = '', line }) => /^on(Click|Submit|Press|Blur|Focus)$/.test(name) && hasWrittenLine(module, line));
  return [...listeners.map((call) => argumentsOf(call)[1]), ...attributes.map((pair) => child(pair, 'value'))].filter(
    (node): node is Node => node?.kind === 'name' || node?.kind === 'member',
  );
}

function isSetting(node: Node | undefined): boolean {
  return isLiteral(node) && node?.kind !== 'null';
}

function search(module: Module): Match[] {
  return namedHandlers(module).flatMap((handler) => {
    const fn = definitionOf(module, handler);
    const [parameter] = fn?.kind === 'function' ? parametersOf(fn.node) : [];
    if (!fn || !parameter?.name || /^_|^(e|ev|evt)$|event/i.test(parameter.name)) return [];
    // An emitter's `on` passes values of any kind, so there only a flag is wrong.
    const isFlag = (node: Node | undefined): boolean => node?.kind === 'boolean';
    const fits = handler.parent?.name === 'on' ? isFlag : isSetting;
    const calls = callsByName(module.program).get(handler.name) ?? [];
    if (!fits(child(parameter, 'value')) && !calls.some((call) => isFlag(child(call, 'argument')))) return [];
    const captures = { function: handler, parameter: parameter.name, place: placeAt(fn, module) };
    const flow = [stepAt({ module: fn.module, node: parameter }, module, 'gets the event')];
    return matchAt(handler, captures, { flow, fix: replacing(handler, `() => ${codeOf(handler)}()`) });
  });
}

export const eventAsArgument = moduleTool(
  'event-as-argument',
  'A function whose first parameter is a setting is used as an event handler.',
  search,
);

import type { Node } from '../../languages/program.ts';
import { type Module, type Site as Place, calleeOf, callersOf, targetsOf } from '../../project/index.ts';
import { children, contains, fullFunctionName, functionName } from '../../syntax/nodes.ts';
import { placeOf } from '../../syntax/place.ts';
import type { LineContext, Site } from '../protocol.ts';

const MOST = { callers: 100, callees: 100, definitions: 5 };

export type Calls = Pick<LineContext, 'ast' | 'callers' | 'callees' | 'truncated'>;

/** A callback belongs to the named function that holds it. */
function namedAround(node: Node | undefined): Node | undefined {
  while (node && !(node.kind === 'function' && functionName(node))) node = node.parent;
  return node;
}

function siteOf({ module, node }: Place): Site {
  return { file: module.path, line: node.line, function: fullFunctionName(namedAround(node)) || null };
}

/** A line's place in its file, and the callers and callees of its function. */
export function callsAround(module: Module | undefined, line: number): Calls {
  if (!module) return { ast: null, callers: [], callees: [], truncated: false };
  const place = placeOf(module.program, line);
  const named = namedAround(place.function);
  const around = named ?? place.function;
  const found = named && callersOf({ module, node: named });
  let truncated = found?.cutShort ?? false;
  const first = <Item>(items: Item[], most: number): Item[] => {
    truncated ||= items.length > most;
    return items.slice(0, most);
  };

  const calls = new Map<string, Node>();
  for (const call of module.program.all('call')) {
    const near = around ? contains(around, call) : call.line === line;
    if (near && call.name && !calls.has(call.name)) calls.set(call.name, call);
  }
  const callees = first([...calls], MOST.callees).map(([name, call]) => {
    const { items } = targetsOf(module, call);
    const definitions = items.length > 0 ? items : [calleeOf(module, call) ?? []].flat();
    return { name, line: call.line, definitions: first(definitions, MOST.definitions).map(siteOf) };
  });
  const byName = (found?.unresolved ?? []).map((call) => ({ ...siteOf(call), by_name: true }));
  const callers = first([...(found?.items ?? []).map(siteOf), ...byName], MOST.callers);
  const parameters = children(around, 'parameter').map((parameter) => parameter.name ?? '_');
  const name = place.functionName ?? null;
  const summary = around ? { name, parameters, start_line: around.line, end_line: around.endLine } : null;
  return { ast: { path: place.astPath, function: summary }, callers, callees, truncated };
}

import { append } from '../../core/groups.ts';
import type { Language } from '../../languages/names.ts';
import { child } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { namedFunctions } from '../../compare/functions.ts';
import type { Site } from '../protocol.ts';

/** What one file defines and calls, by the name that a call uses. */
export interface Symbols {
  file: string;
  family: Language;
  definitions: Map<string, Site[]>;
  calls: Map<string, (Site & { local: boolean })[]>;
}

/** Languages that call into another directly. */
const FAMILIES: Partial<Record<Language, Language>> = { typescript: 'javascript', kotlin: 'java', cpp: 'c' };
const CONSTRUCTORS = new Set(['constructor', '__init__', '__construct']);

/** `total` for `Cart.total`, and `Cart` for its constructor. */
export function calledAs(qualified: string): string {
  const [name = '', holder = name] = qualified.split('.').reverse();
  return CONSTRUCTORS.has(name) ? holder : name;
}

/** A call of `f()` or `this.f()` means the file's own `f`, if it has one. */
export function isLocal(call: Node): boolean {
  const callee = child(call, 'callee');
  return callee?.kind !== 'member' || ['this', 'self'].includes(child(callee, 'object')?.name ?? '');
}

export function symbolsOf(file: string, program: Program): Symbols {
  const family = FAMILIES[program.language] ?? program.language;
  const symbols: Symbols = { file, family, definitions: new Map(), calls: new Map() };
  const names = new Map<Node, string>();
  for (const [name, nodes] of namedFunctions(program)) {
    for (const node of nodes) {
      names.set(node, name);
      append(symbols.definitions, calledAs(name), { file, line: node.line, function: name });
    }
  }
  for (const call of program.all('call')) {
    let outer = call.parent;
    while (outer && !names.has(outer)) outer = outer.parent;
    const site = { file, line: call.line, function: (outer && names.get(outer)) ?? null, local: isLocal(call) };
    if (call.name) append(symbols.calls, call.name, site);
  }
  return symbols;
}

export function callersOf(name: string, home: Symbols, others: Symbols[]): Site[] {
  return [home, ...others].flatMap((symbols) => {
    const shadowed = symbols !== home && symbols.definitions.has(name);
    return symbols.calls.get(name)?.filter(({ local }) => !(local && shadowed)) ?? [];
  });
}

export function definitionsOf(call: Node, home: Symbols, others: Symbols[]): Site[] {
  const within = ({ definitions }: Symbols): Site[] | undefined => definitions.get(call.name ?? '');
  return (isLocal(call) && within(home)) || [home, ...others].filter(within).flatMap((it) => within(it) ?? []);
}

import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { propertyOf } from '../frameworks/guesses.ts';
import { matchesAt } from '../frameworks/match.ts';
import type { Node, Program } from '../languages/program.ts';
import { type Binding, bindingOf, isThis, isWrite, unitOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { unwrap } from '../semantic/expressions.ts';
import { child, contains } from '../syntax/nodes.ts';
import type { Slot, State } from './state.ts';
import {
  ADDRESS,
  ANY,
  CLEAN,
  type Value,
  constant,
  derived,
  either,
  field,
  fromOrigin,
  passing,
  withField,
} from './value.ts';

/** A variable, and the properties within it. */
export interface Place {
  slot: Slot;
  fields: string[];
}

/** A binding, or the name of a field that no class declares. */
type Variable = Binding | string;

const WRITES = /^(add|addAll|prepend|append|put)$/;
/** What is put into an address's query does not choose its host. */
const QUERY_PART = /^(search|searchParams|RawQuery)$/;
const MAX_WRITERS = 16;

/** The key of a member or an index, or ANY where it is computed. */
export function propertyAt(node: Node): string {
  if (node.kind === 'member') return node.name ?? ANY;
  const key = child(node, 'key');
  return String((key && constantOf(key)) ?? ANY);
}

export function variableAt(node: Node): Variable | undefined {
  const binding = bindingOf(node);
  if (binding) return /^(variable|parameter|field)$/.test(binding.kind) && !isThis(node) ? binding : undefined;
  if (node.kind === 'member') return isThis(child(node, 'object')) ? node.name : undefined;
  // Globals that are never declared, such as `$_GET`, can be written too.
  return node.kind === 'name' && !isThis(node) ? `::${node.name}` : undefined;
}

export function isField(variable: Variable | undefined): boolean {
  return typeof variable === 'string' ? !variable.startsWith('::') : variable?.kind === 'field';
}

function mayWrite(reference: Node): boolean {
  let outer = reference;
  while (outer.role === 'object' && outer.parent) outer = outer.parent;
  if (outer.role !== 'callee' || outer === reference || !outer.parent) return outer.role === 'target' || isWrite(outer);
  return !!propertyOf(outer.name, 'set') || WRITES.test(matchesAt('propagators', outer.parent)[0]?.tag.meaning ?? '');
}

function unitsWriting(references: readonly Node[]): Node[] {
  return [...new Set(references.filter(mayWrite).map(unitOf))].slice(0, MAX_WRITERS);
}

const writersOfBinding = memo((binding: Binding): Node[] => {
  const defining = binding.definitions.map(({ node }) => (node.kind === 'parameter' && node.parent) || unitOf(node));
  return [...new Set([...defining.slice(0, MAX_WRITERS), ...unitsWriting(binding.references)])];
});

const undeclaredIn = memo((program: Program) =>
  groupBy(
    program
      .all('assign')
      .flatMap((assign) => child(assign, 'target') ?? [])
      .filter((node) => !bindingOf(node)),
    variableAt,
  ),
);

/** The functions, and perhaps the file, that may write a variable or put something into it. */
export function writersOf(variable: Variable, program: Program): Node[] {
  return typeof variable === 'string'
    ? unitsWriting(undeclaredIn(program).get(variable) ?? [])
    : writersOfBinding(variable);
}

/** The variables of one function, and of the callbacks that run within it. */
export class Variables {
  private readonly slots = new Map<Variable, Slot>();

  constructor(
    private readonly unit: Node,
    /** The code around the function, as it was where the function was made. */
    private readonly outer?: { variables: Variables; state: State },
  ) {}

  slotOf(variable: Variable, at: Node): Slot {
    let slot = this.slots.get(variable);
    if (!slot) {
      const name = typeof variable === 'string' ? variable : variable.name;
      this.slots.set(variable, (slot = { name, isField: isField(variable), initial: this.initialOf(variable, at) }));
    }
    return slot;
  }

  /** Stands for what other functions write to it. */
  fromOthers(variable: Variable, at: Node): Value {
    const home = typeof variable === 'string' || variable.kind === 'field' ? undefined : variable.unit;
    const isShared = isField(variable) || writersOf(variable, at.program).some((unit) => unit !== home);
    return isShared ? this.shared(variable, at) : CLEAN;
  }

  private shared(variable: Variable, at: Node): Value {
    return fromOrigin('shared', at, `shared@${typeof variable === 'string' ? variable : variable.id}`);
  }

  private initialOf(variable: Variable, at: Node): Value {
    if (typeof variable === 'string') return this.fromOthers(variable, at);
    if (variable.kind !== 'field' && contains(this.unit, variable.unit)) return CLEAN;
    const fixed = constantOf(at);
    if (fixed !== undefined && variable.definitions.length === 1)
      return typeof fixed === 'string' ? constant(fixed) : CLEAN;
    const { outer } = this;
    const isSettled = variable.definitions.every(({ node }) => node.start < this.unit.start);
    if (!outer || variable.kind === 'field' || !isSettled) return this.shared(variable, at);
    return either(outer.state.get(outer.variables.slotOf(variable, at)), this.fromOthers(variable, at));
  }

  placeOf(written: Node | undefined): Place | undefined {
    if (!written) return undefined;
    const node = unwrap(written);
    const variable = variableAt(node);
    if (variable) return { slot: this.slotOf(variable, node), fields: [] };
    if (node.kind === 'unary')
      return /^([&*]|out|ref)$/.test(node.op ?? '') ? this.placeOf(node.children[0]) : undefined;
    const outer = node.kind === 'member' || node.kind === 'index' ? this.placeOf(child(node, 'object')) : undefined;
    return outer && { slot: outer.slot, fields: [...outer.fields, propertyAt(node)] };
  }

  read({ slot, fields }: Place, state: State): Value {
    return fields.reduce(field, state.get(slot));
  }

  write(place: Place | undefined, value: Value, state: State, at?: Node): void {
    if (!place) return;
    const held = place.fields.some((name) => QUERY_PART.test(name)) ? derived([value], 0, ADDRESS) : value;
    state.set(place.slot, withField(state.get(place.slot), place.fields, at ? passing(held, at) : held));
  }
}

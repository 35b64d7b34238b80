import { child, children, receiverOf } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import { appended, formatted } from './strings.ts';
import type { FlowContext } from './context.ts';
import { eachTarget } from './scopes.ts';
import { State } from './state.ts';
import {
  CLEAN,
  GAP,
  type Value,
  derived,
  either,
  element,
  field,
  fromOrigin,
  joined,
  mapTaints,
  passing,
  withField,
} from './value.ts';
import type { Mask } from './vocabulary.ts';

/** Where a value is kept: a variable, and properties within it. */
interface Slot {
  key: string;
  fields: string[];
  /** Other functions write to it too. */
  shared: boolean;
  /** The last step is a key that is not known, so the old content stays. */
  loose: boolean;
}

/** What the server itself puts on a request. */
const SET_BY_SERVER = /^(method|ip|user|session|app|auth)$/;

/** Reads and writes of variables and their properties. */
export class Variables {
  /** Everything that is written to each shared variable, by the place that writes it. */
  readonly shared = new Map<string, Map<Node, Value>>();

  constructor(
    private readonly context: FlowContext,
    private readonly evaluate: (node: Node | undefined, state: State) => Value,
  ) {}

  private slotOf(node: Node | undefined): Slot | undefined {
    const { scopes } = this.context;
    if (node?.kind === 'name') {
      const binding = scopes.bindingOf(node);
      return { key: binding?.key ?? node.name ?? '', fields: [], shared: !!binding?.shared, loose: false };
    }
    const object = node?.kind === 'unary' ? child(node, 'value') : child(node, 'object');
    const name = node && propertyName(node);
    if (name && scopes.isThis(object)) return { key: `this.${name}`, fields: [], shared: true, loose: false };
    const outer = object && this.slotOf(object);
    if (!outer || outer.loose || node?.kind === 'unary') return outer;
    return name ? { ...outer, fields: [...outer.fields, name] } : { ...outer, loose: true };
  }

  read(node: Node, state: State): Value {
    const object = child(node, 'object');
    if (!object || (propertyName(node) && this.context.scopes.isThis(object))) {
      const slot = this.slotOf(node);
      const local = slot && state.get(slot.key);
      const source = this.context.sourceAt(node, local ?? CLEAN);
      if (source && !local?.taints.length) return sourceOr(source, local ?? CLEAN);
      if (node.name === 'arguments' && !local) return derived([fromOrigin('parameter', node)], 1);
      return slot?.shared && (!local || local === CLEAN) ? fromOrigin('shared', node, slot.key) : (local ?? CLEAN);
    }
    const owner = this.evaluate(object, state);
    for (const key of children(node, 'key')) this.evaluate(key, state);
    const name = propertyName(node);
    if (!name) return element(owner);
    const held = field(owner, name);
    if (node.kind === 'member' && /^[lL]ength$/.test(name)) return derived([owner], 2, this.context.numberMask);
    if (SET_BY_SERVER.test(name) && /^(req|request|ctx)$/.test(object.name ?? '')) return CLEAN;
    return sourceOr(this.context.sourceAt(node, held), held);
  }

  bindParameter(parameter: Node, state: State, given: Value | undefined): void {
    const source = this.context.parameterSource(parameter);
    const isError =
      /^(e|er|err|error)$/.test(parameter.name ?? '') &&
      parameter.parent?.children.filter((it) => it.kind === 'parameter').length !== 1;
    const value =
      this.context.isHarmlessType(parameter) || isError || (given && isPosition(parameter))
        ? CLEAN
        : (source ?? given ?? fromOrigin('argument', parameter));
    if (parameter.name) state.set(this.context.scopes.bindingOf(parameter)?.key ?? '', value);
    else this.write(child(parameter, 'target'), value, state);
  }

  assign(node: Node, state: State): Value {
    const target = child(node, 'target');
    let value = this.evaluate(child(node, 'value'), state);
    if (node.op !== '=') {
      const old = this.evaluate(target, state);
      value = /^[+.]=$/.test(node.op ?? '') ? appended(old, value) : either(old, value);
    } else if (target?.kind === 'member' || target?.kind === 'index') {
      for (const part of target.children) this.evaluate(part, state);
    }
    if (this.context.isHarmlessType(node)) value = derived([value], 0, this.context.numberMask);
    for (const each of children(node, 'target')) this.write(each, value, state, node);
    const otherwise = child(node, 'else');
    if (otherwise) this.evaluate(otherwise, new State(state));
    return value;
  }

  write(target: Node | undefined, written: Value, state: State, at?: Node): void {
    const value = at ? passing(written, at) : written;
    const slot = target?.op === '...' ? undefined : this.slotOf(target);
    if (!slot) {
      const isPattern = target?.kind === 'map';
      eachTarget(target, (name, fields) => {
        const picked = isPattern ? fields.reduce(field, value) : element(value);
        this.write(
          name,
          /^(err|ok|_)$/.test(name.name ?? '') ? CLEAN : (this.context.sourceAt(name, picked, fields.length) ?? picked),
          state,
        );
      });
      return;
    }
    const old = state.get(slot.key) ?? CLEAN;
    const placed = slot.loose ? either(slot.fields.reduce(field, old), derived([value], 1)) : value;
    const updated = withField(old, slot.fields, placed);
    state.set(slot.key, updated);
    if (slot.shared && target) this.shared.set(slot.key, (this.shared.get(slot.key) ?? new Map()).set(target, updated));
  }

  /** `list.push(item)` and `builder.append(text)`. */
  extend(call: Node, old: Value, added: Value[], state: State): Value {
    const isText =
      /^(write|push_str)/i.test(call.name ?? '') ||
      (/^append$/i.test(call.name ?? '') && this.context.program.language !== 'python');
    const value = joined(call.name === 'unshift' ? [...added, old] : [old, ...added], isText ? '' : GAP);
    let holder = receiverOf(call);
    while (holder?.kind === 'call' && holder.name === call.name) holder = receiverOf(holder);
    if (holder?.kind !== 'call' && !this.context.scopes.isThis(holder)) this.write(holder, value, state, call);
    return value;
  }

  /** `sprintf(buffer, format, ...)`, `strcpy(buffer, text)` and `strcat(buffer, text)`. */
  fill(call: Node, [old = CLEAN, ...given]: Value[], state: State): Value {
    const [text = CLEAN, ...values] = call.name === 'snprintf' ? given.slice(1) : given;
    const value = call.name?.endsWith('printf')
      ? formatted(text, values)
      : call.name?.endsWith('cat')
        ? joined([old, text])
        : text;
    this.write(child(call, 'argument'), value, state, call);
    return CLEAN;
  }

  clean(node: Node, mask: Mask, state: State): void {
    const slot = this.slotOf(node);
    const old = slot && state.get(slot.key);
    if (!old || slot.loose || !mask) return;
    const checked = slot.fields.reduce(field, old);
    if (checked.taints.every((taint) => taint.direct) && !checked.fields) return;
    state.set(
      slot.key,
      withField(
        old,
        slot.fields,
        mapTaints(checked, (taint) => ({ ...taint, cleaned: taint.cleaned | mask })),
      ),
    );
  }

  /** Whether a branch gave the variable a value from somewhere else. */
  differs(name: Node, branch: State, before: State): boolean {
    const key = this.slotOf(name)?.key ?? '';
    return (
      branch.get(key)?.taints[0]?.trail.at(-1) !== before.get(key)?.taints[0]?.trail.at(-1) ||
      branch.get(key)?.taints.length === 0
    );
  }
}

function propertyName(node: Node): string | undefined {
  const key = child(node, 'key');
  return node.kind === 'member'
    ? node.name
    : key?.kind === 'string' && key.children.length === 0
      ? key.value
      : undefined;
}

/** Properties that the code has set itself stay as they were set. */
function sourceOr(source: Value | undefined, held: Value): Value {
  return source ? { ...source, fields: held.fields } : held;
}

/** The index that `map` and its kin pass after each item. */
function isPosition(parameter: Node): boolean {
  const callback = parameter.parent;
  return (
    /^(map|flatMap|forEach|filter)$/.test(callback?.parent?.name ?? '') &&
    child(callback, 'parameter') !== parameter &&
    children(callback?.parent, 'argument').length === 1
  );
}

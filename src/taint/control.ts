import { child, children } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import type { Guard } from './guards.ts';
import type { Interpreter } from './interpreter.ts';
import { State } from './state.ts';
import { CLEAN, type Value, allTaints, anyOf, element, identity } from './value.ts';
import { BUILT_IN, type Mask } from './vocabulary.ts';

/** Branches and loops, and what their conditions rule out. */
export class Control {
  /** For each origin, the hazards that it is checked for anywhere. */
  readonly checked = new Map<string, Mask>();
  private openLoops = 0;

  constructor(private readonly run: Interpreter) {}

  branch(condition: Node | undefined, then: Node | undefined, otherwise: Node | undefined, state: State): Value {
    const { run } = this;
    run.evaluate(condition, state);
    const guards = run.guards.of(condition);
    const [passed, failed] = [new State(state), new State(state)];
    for (const guard of guards) {
      if (guard.when !== false) this.apply(guard, passed);
      if (guard.when === false || (guard.when === undefined && otherwise)) this.apply(guard, failed);
    }
    const result = anyOf([run.evaluate(then, passed), run.evaluate(otherwise, failed)]);
    // With no `else`, a check that may point either way must stop or mend the bad case to be worth anything.
    for (const guard of guards) {
      const mended = guard.subject.kind === 'name' && run.variables.differs(guard.subject, passed, state);
      if (guard.when === undefined && (passed.ended || mended)) this.apply(guard, failed);
    }
    state.join([passed, failed]);
    return result;
  }

  apply({ subject, cleans, reachesOrigin }: Guard, state: State): void {
    // Being equal to one constant on one path is no check of the data as such.
    const isCheck = cleans !== BUILT_IN || reachesOrigin !== 0;
    for (const taint of allTaints(this.run.valueOf(subject))) {
      const mask = taint.direct ? cleans : reachesOrigin;
      state.check(identity(taint), mask);
      if (isCheck) this.checked.set(taint.key, (this.checked.get(taint.key) ?? 0) | mask);
    }
    if (subject.kind === 'name' || subject.kind === 'member') this.run.variables.clean(subject, cleans, state);
  }

  switch(node: Node, state: State): Value {
    const { run } = this;
    const subject = child(node, 'value');
    const cases = node.children.filter((part) => part.kind === 'case');
    for (const part of node.children) if (part.kind !== 'case') run.evaluate(part, state);
    const branches = cases.some((arm) => !child(arm, 'condition')) ? [] : [new State(state)];
    const results = cases.map((arm) => {
      const branch = new State(state);
      const label = child(arm, 'condition');
      if (subject && label?.kind === 'string')
        this.apply({ subject, cleans: BUILT_IN, when: true, reachesOrigin: 0 }, branch);
      if (label?.syntax === 'match_pattern') run.variables.write(label, run.valueOf(subject), branch, arm);
      const result = run.evaluate(arm, branch);
      if (arm.children.at(-1)?.kind === 'break') branch.ended = false;
      branches.push(branch);
      return result;
    });
    state.join(branches);
    return anyOf(results);
  }

  try(node: Node, state: State): Value {
    const { run } = this;
    const succeeded = new State(state);
    const branches = [succeeded];
    const results = node.children.map((part) => {
      if (part.kind === 'finally') return CLEAN;
      if (part.kind === 'catch') branches.unshift(new State(state));
      return run.evaluate(part, part.kind === 'catch' ? (branches[0] ?? state) : succeeded);
    });
    state.join(branches);
    for (const part of node.children) if (part.kind === 'finally') run.evaluate(part, state);
    return anyOf(results);
  }

  loop(node: Node, state: State): Value {
    const { run } = this;
    for (const part of children(node, 'init')) run.evaluate(part, state);
    const items = element(run.evaluate(child(node, 'value'), state));
    for (const target of children(node, 'target')) run.variables.write(target, items, state, node);
    // A second round carries values backwards. Only the outermost loop gets one, or nesting would cost exponentially.
    for (let rounds = this.openLoops++ === 0 ? 2 : 1; rounds > 0; rounds--) {
      const body = new State(state);
      for (const role of ['condition', 'body', 'update', 'else'] as const) run.evaluate(child(node, role), body);
      state.joinOptional(body);
      // A loop that checks each item has checked the whole.
      for (const taint of items.taints) state.check(identity(taint), body.checksOn(taint));
    }
    this.openLoops--;
    return CLEAN;
  }

  /** `return`, `throw`, `continue`, `break` and `goto`. */
  leave(node: Node, state: State): Value {
    const value = anyOf(node.children.map((part) => this.run.evaluate(part, state)));
    if (node.kind === 'return') this.run.calls.returns(value, child(node, 'value'));
    // What a loop or a case has assigned lives on after a `break`.
    state.ended ||= node.kind !== 'break' || !node.parent?.children.some((inner) => inner.kind === 'assign');
    return CLEAN;
  }
}

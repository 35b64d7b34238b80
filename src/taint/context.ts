import type { Mask } from '../frameworks/kinds.ts';
import type { Models } from '../frameworks/models.ts';
import type { Node } from '../languages/program.ts';
import type { State } from './state.ts';
import type { Value } from './value.ts';
import type { Variables } from './variables.ts';

/** What the evaluation of one function can see and do. */
export interface Context {
  readonly models: Models;
  readonly variables: Variables;
  state: State;
  /** Operands are evaluated first, so their values are known. */
  valueOf(node: Node | undefined): Value;
  /** Runs a function that is written in the call, here and now, and gives what it returns. */
  runCallback(callback: Node, input: Value): Value;
  /** Notes what a function that runs later is probably given. */
  hand(callback: Node, input: Value): void;
  /** Notes what a call gives if it turns out to run none of the project's code. */
  defer(call: Node, otherwise: Value): void;
  /** Notes that some path tests the data from this origin for these sinks. */
  noteTest(origin: Node, mask: Mask): void;
  isDeferred(call: Node): boolean;
}

import { TooComplex, type State } from './automaton.ts';
import { EVERYTHING, has, sample, type Characters } from './characters.ts';

/** After `prefix`, each repeat of `pump` can be read in more than one way. */
export interface Ambiguity {
  prefix: string;
  pump: string;
  /** A character at which the repeats come to an end. */
  stopper: string;
  /** The only choice is where the search starts. */
  byRestarting: boolean;
  /** One loop can go round in two ways, which exponential growth needs. */
  inOneLoop: boolean;
}

const MOST_STEPS = 200_000;

interface Walk {
  states: State[];
  /** The walkers have not all taken the same edges. */
  parted: boolean;
  read: Characters[];
}

/**
 * Words on which a loop can go round in two ways (exponential), and then words on which one loop can hand over to a
 * later one at any point (polynomial). These are Weber and Seidl's two criteria.
 */
export function* ambiguitiesOf(states: State[]): Generator<Ambiguity> {
  const [start] = states as [State];
  const reach = new Map<State, Set<State>>();
  const reachOf = (state: State): Set<State> => {
    let found = reach.get(state);
    if (!found) {
      reach.set(state, (found = new Set(state.next)));
      for (const each of found) for (const next of each.next) found.add(next);
    }
    return found;
  };
  const looping = states.filter((state) => reachOf(state).has(state));
  let steps = 0;

  /** The shortest word that takes each walker from its state in `from` to its state in `to`. */
  function shortestWord(from: State[], to: State[], mustPart = false): Characters[] | undefined {
    const seen = new Set<string>();
    const queue: Walk[] = [{ states: from, parted: false, read: [] }];
    for (const walk of queue) {
      let moves = [{ states: [] as State[], edges: [] as number[], reads: -1n }];
      for (const [index, state] of walk.states.entries()) {
        const goal = to[index] as State;
        if ((steps += moves.length * state.next.length) > MOST_STEPS) throw new TooComplex();
        moves = moves.flatMap((move) =>
          state.next.flatMap((next, edge) => {
            const reads = move.reads & next.reads;
            const useful = reads !== 0n && (next === goal || reachOf(next).has(goal));
            return useful ? [{ states: [...move.states, next], edges: [...move.edges, edge], reads }] : [];
          }),
        );
      }
      for (const move of moves) {
        const parted = mustPart && (walk.parted || move.edges[0] !== move.edges[1]);
        const read = [...walk.read, move.reads];
        if (parted === mustPart && move.states.every((state, index) => state === to[index])) return read;
        const key = `${parted} ${move.states.map(({ id }) => id)}`;
        if (!seen.has(key)) queue.push({ states: move.states, parted, read });
        seen.add(key);
      }
    }
    return undefined;
  }

  function* spell(state: State, late: State, word: Characters[] | undefined): Generator<Ambiguity> {
    if (!word) return;
    const byRestarting = state === start;
    const prefix = byRestarting ? '' : (shortestWord([start], [state]) ?? []).map(sample).join('');
    const stopper = sample(EVERYTHING & ~state.reads & ~late.reads);
    const ambiguity = { prefix, stopper, byRestarting, inOneLoop: state === late };
    yield { ...ambiguity, pump: word.map(sample).join('') };
    // A line break is special to `^`, `$` and `.`, which the automaton does not see.
    if (word.some((set) => has(set, '\n'))) {
      yield { ...ambiguity, pump: word.map((set) => (has(set, '\n') ? '\n' : sample(set))).join('') };
    }
  }

  const loops = looping.slice(1);
  for (const state of loops) yield* spell(state, state, shortestWord([state, state], [state, state], true));
  for (const early of [...loops, start]) {
    for (const late of loops) {
      if ((early.reads & late.reads) === 0n || !reachOf(early).has(late) || reachOf(late).has(early)) continue;
      yield* spell(early, late, shortestWord([early, early, late], [early, late, late]));
    }
  }
}

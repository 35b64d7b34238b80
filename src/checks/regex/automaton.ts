import type { AST } from '@eslint-community/regexpp';
import { EVERYTHING, charactersOf, type Characters } from './characters.ts';

/** One place in a pattern that reads a character. */
export interface State {
  id: number;
  reads: Characters;
  /** A state is listed twice when there are two ways to it, as in `(a*)*`. */
  next: State[];
}

interface Fragment {
  first: State[];
  last: State[];
  /** In how many ways, up to two, it matches nothing. */
  empty: number;
}

/** Thrown where an analysis would cost more than it is given. */
export class TooComplex extends Error {}

const MOST_STATES = 600;
/** A bound this high stops no attack. */
const AS_GOOD_AS_UNBOUNDED = 500;
const NOTHING: Fragment = { first: [], last: [], empty: 1 };

/**
 * The position automaton of a pattern, which keeps its ambiguity. The first state is the search for a place to start.
 * It accepts too much, since it passes over assertions: the backtracker has the last word.
 */
export function automatonOf(pattern: AST.Pattern, flags: string): State[] {
  const start: State = { id: 0, reads: EVERYTHING, next: [] };
  const states = [start];
  const copying = new Set<AST.Node>();
  let work = 0;

  function link(from: State[], to: State[]): void {
    if ((work += 1 + from.length * to.length) > 100_000) throw new TooComplex();
    for (const state of from) state.next.push(...to);
  }

  function then(a: Fragment, b: Fragment): Fragment {
    link(a.last, b.first);
    const times = (list: State[], count: number): State[] => (count > 1 ? [...list, ...list] : count ? list : []);
    return {
      first: [...a.first, ...times(b.first, a.empty)],
      last: [...b.last, ...times(a.last, b.empty)],
      empty: Math.min(2, a.empty * b.empty),
    };
  }

  function either(alternatives: AST.Alternative[]): Fragment {
    const parts = alternatives.map(({ elements }) => elements.reduce((done, each) => then(done, build(each)), NOTHING));
    return {
      first: parts.flatMap((part) => part.first),
      last: parts.flatMap((part) => part.last),
      empty: Math.min(
        2,
        parts.reduce((sum, part) => sum + part.empty, 0),
      ),
    };
  }

  function repeat({ element, min, max }: AST.Quantifier): Fragment {
    const loops = max >= AS_GOOD_AS_UNBOUNDED;
    let whole = NOTHING;
    for (let count = loops ? 1 : 0; count < Math.min(min, 64); count++) whole = then(whole, build(element));
    if (loops) {
      const body = build(element);
      link(body.last, body.first);
      return then(whole, min === 0 ? { ...body, empty: 1 } : body);
    }
    let optional = NOTHING;
    for (let count = 0; count < Math.min(max - min, 2); count++) {
      optional = { ...then(build(element), optional), empty: 1 };
    }
    return then(whole, optional);
  }

  function build(node: AST.Element): Fragment {
    switch (node.type) {
      case 'Group':
      case 'CapturingGroup':
        return either(node.alternatives);
      case 'Quantifier':
        return repeat(node);
      case 'Assertion':
        // A lookahead reads on, and leads nowhere.
        return node.kind === 'lookahead' ? { ...either(node.alternatives), last: [], empty: 1 } : NOTHING;
      case 'Backreference': {
        const [group] = [node.resolved].flat();
        if (!group || copying.has(group)) return NOTHING;
        copying.add(group);
        const copy = build(group);
        copying.delete(group);
        return copy;
      }
      default: {
        const state: State = { id: states.length, reads: charactersOf(node, flags), next: [] };
        if (states.push(state) > MOST_STATES) throw new TooComplex();
        return { first: [state], last: [state], empty: 0 };
      }
    }
  }

  link([start], [start, ...either(pattern.alternatives).first]);
  return states;
}

import type { AST } from '@eslint-community/regexpp';
import { ALPHABET, charactersOf, has } from './characters.ts';

/** `search` finds the first match and `all` every one. `prefix` and `whole` try at the start only. */
export type MatchMode = 'search' | 'all' | 'prefix' | 'whole';

type Next = (at: number) => boolean;

const isWord = (character = ''): boolean => /\w/.test(character);

/**
 * Gives a function that matches as a backtracking engine does, and counts its steps up to a limit. A count, unlike a
 * time, is the same on every machine.
 */
export function stepCounter(
  pattern: AST.Pattern,
  flags: string,
  mode: MatchMode,
): (input: string, limit: number) => number {
  let input = '';
  let stepsLeft = 0;
  let end = 0;
  const captured = new Map<AST.Node, string | undefined>();
  const multiline = flags.includes('m');

  // Running out of steps counts as a match, which unwinds everything at once.
  const spent = (): boolean => --stepsLeft < 0;

  function either(alternatives: AST.Alternative[], next: Next): Next {
    const options = alternatives.map(({ elements }) => elements.reduceRight((rest, each) => compile(each, rest), next));
    return options.length === 1 ? (options[0] as Next) : (at) => options.some((option) => option(at));
  }

  function repeat({ element, min, max, greedy }: AST.Quantifier, next: Next): Next {
    let [count, from] = [0, -1];
    const attempt = (at: number, done: number): boolean => {
      const [outerCount, outerFrom] = [count, from];
      const again = (): boolean => {
        [count, from] = [done + 1, at];
        return done < max && body(at);
      };
      const matched = spent() || (done < min ? again() : greedy ? again() || next(at) : next(at) || again());
      [count, from] = [outerCount, outerFrom];
      return matched;
    };
    const body = compile(element, (at) => (at > from || count <= min) && attempt(at, count));
    return (at) => attempt(at, 0);
  }

  function assertion(node: AST.Assertion): Next {
    switch (node.kind) {
      case 'start':
        return (at) => at === 0 || (multiline && input[at - 1] === '\n');
      case 'end':
        return (at) => at === input.length || (multiline && input[at] === '\n');
      case 'word':
        return (at) => (isWord(input[at - 1]) !== isWord(input[at])) !== node.negate;
      case 'lookahead': {
        const ahead = either(node.alternatives, () => true);
        return (at) => ahead(at) !== node.negate;
      }
      case 'lookbehind': {
        let goal = 0;
        const behind = either(node.alternatives, (at) => at === goal);
        return (at) => {
          goal = at;
          for (let from = at; from >= Math.max(0, at - 8); from--) if (behind(from)) return !node.negate;
          return node.negate;
        };
      }
    }
  }

  function compile(node: AST.Element, next: Next): Next {
    switch (node.type) {
      case 'Group':
        return either(node.alternatives, next);
      case 'CapturingGroup': {
        if (node.references.length === 0) return either(node.alternatives, next);
        let from = 0;
        const inside = either(node.alternatives, (at) => {
          captured.set(node, input.slice(from, at));
          return next(at);
        });
        return (at) => inside((from = at));
      }
      case 'Quantifier':
        return repeat(node, next);
      case 'Assertion': {
        const holds = assertion(node);
        return (at) => spent() || (holds(at) && next(at));
      }
      case 'Backreference':
        return (at) => {
          const text = captured.get([node.resolved].flat()[0] as AST.Node) ?? '';
          return spent() || (input.startsWith(text, at) && next(at + text.length));
        };
      default: {
        const set = charactersOf(node, flags);
        const members = new Set(ALPHABET.filter((character) => has(set, character)));
        return (at) => spent() || (members.has(input[at] as string) && next(at + 1));
      }
    }
  }

  const match = either(pattern.alternatives, (at) => (end = at) === input.length || mode !== 'whole');
  return (text, limit) => {
    [input, stepsLeft] = [text, limit];
    for (let at = 0; at <= text.length && stepsLeft >= 0; at++) {
      captured.clear();
      const matched = match(at);
      if (mode === 'prefix' || mode === 'whole' || (matched && mode === 'search')) break;
      if (matched) at = Math.max(at, end - 1);
    }
    return limit - Math.max(0, stepsLeft);
  };
}

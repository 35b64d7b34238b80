import { doubtOf } from '../core/certainty.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { walk } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { type Identity, identityOf, scopeOf } from './identity.ts';
import type { Candidate } from './conditions.ts';

/** What a match on one side of a change is compared by. Plain data, so that it can leave its file and its thread. */
export interface Trace extends Pick<Identity, 'scope' | 'code' | 'shape' | 'word'> {
  doubt: number;
  /** A secret's digest. */
  secret?: string;
  /** The untrusted values that reach it. */
  sources: string[];
  /** Its function is there on the other side of the change too. */
  lasting: boolean;
  /** The names that its function uses on that other side. */
  names: string[];
  /** The shapes of the statements before and after it. */
  neighbours: string[];
}

/** A shorter statement, such as `return x`, stands beside anything. */
const SHORTEST_NEIGHBOUR = 12;

const functionsIn = memo(({ program }: Source): Map<string, Node[]> => {
  return groupBy(program?.all('function') ?? [], (node) => (program ? scopeOf(program, node) : ''));
});

const namesIn = memo((functions: Node[]): string[] => {
  const names = new Set<string>();
  for (const each of functions) walk(each, ({ name }) => name && names.add(name));
  return [...names];
});

const placesIn = memo((parent: Node): Map<Node, number> => new Map(parent.children.map((node, at) => [node, at])));

export function traceOf(candidate: Candidate, identity: Identity, source: Source, otherSide: Source): Trace {
  const { scope, code, shape, word, statement } = identity;
  const plain = {
    doubt: doubtOf(candidate),
    sources: candidate.sources ?? [],
    lasting: false,
    names: [],
    neighbours: [],
  };
  const secret = candidate.secret?.digest;
  if (secret) return { ...plain, secret, scope: '', code: secret, shape: secret, word: '' };

  const functions = scope ? functionsIn(otherSide).get(scope) : undefined;
  const at = (statement?.parent && placesIn(statement.parent).get(statement)) ?? NaN;
  const neighbours = [at - 1, at + 1]
    .flatMap((index) => statement?.parent?.children[index] ?? [])
    .filter(({ line }) => line !== identity.line)
    .map(({ line }) => identityOf(source, line).shape)
    .filter(({ length }) => length >= SHORTEST_NEIGHBOUR);
  const names = functions ? namesIn(functions) : [];
  return { ...plain, scope, code, shape, word, lasting: functions !== undefined, names, neighbours };
}

/** A fault that has become surer, that more untrusted values reach, or that holds another secret, is new. */
export function isNoWorse(old: Trace, now: Trace): boolean {
  return old.doubt <= now.doubt && now.sources.length <= Math.max(1, old.sources.length) && old.secret === now.secret;
}

/** Whether a function was extracted or inlined, or the statement moved together with the code around it. */
function movedWithContext(old: Trace, now: Trace): boolean {
  const uses = ({ names }: Trace, { scope }: Trace): boolean => names.includes(scope.split('.').at(-1) ?? '');
  return uses(old, now) || uses(now, old) || old.neighbours.some((shape) => now.neighbours.includes(shape));
}

/**
 * Whether a statement that stands in another function than before is the old one all the same. A line that leaves one
 * function for another that was there already is new: that function has gained a fault.
 */
export function isRefactored(old: Trace, now: Trace): boolean {
  if (old.lasting && now.lasting) return false;
  return !(old.lasting || now.lasting) || !old.scope || !now.scope || movedWithContext(old, now);
}

/** The same shape is weak evidence, since any two calls of one function have it. */
export function isRenamedCopy(old: Trace, now: Trace): boolean {
  return isRefactored(old, now) && ((old.scope !== '' && old.scope === now.scope) || movedWithContext(old, now));
}

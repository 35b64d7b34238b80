import { UsageError } from '../core/errors.ts';
import type { Shard } from './request.ts';

const MOST_SHARDS = 256;

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new UsageError(
    `${JSON.stringify(text)} is not a shard.`,
    `Write it as 2/8, the second of eight, counting from 1 and with at most ${MOST_SHARDS} shards.`,
  );
}

/** One shard's items, in their order. The heaviest item left always goes to the shard that has least so far. */
export function shareOf<Item>(items: Item[], weights: number[], { index, count }: Shard): Item[] {
  const loads = new Array<number>(count).fill(0);
  const owners = new Array<number>(items.length);
  for (const [at, weight] of [...weights.entries()].sort((a, b) => b[1] - a[1])) {
    const least = Math.min(...loads);
    const owner = loads.indexOf(least);
    loads[owner] = least + weight;
    owners[at] = owner + 1;
  }
  return items.filter((_, at) => owners[at] === index);
}

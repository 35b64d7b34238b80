import type { GitHubApi } from './api.ts';

export type Mutation = [name: string, input: object];

/** Sends GraphQL mutations in one request. */
export async function mutate(api: GitHubApi, mutations: Mutation[]): Promise<void> {
  if (!mutations.length) return;
  const types = mutations.map(([name], i) => `$m${i}: ${name.replace(/^./, (first) => first.toUpperCase())}Input!`);
  const calls = mutations.map(([name], i) => `m${i}: ${name}(input: $m${i}) { clientMutationId }`);
  const inputs = Object.fromEntries(mutations.map(([, input], i) => [`m${i}`, input]));
  await api.graphql(`mutation(${types.join(', ')}) { ${calls.join(' ')} }`, inputs);
}

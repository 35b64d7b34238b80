import { expect, test } from '@jest/globals';
import { TOOLS } from '../../src/checks/registry.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { ACTION } from '../support/github/runner.ts';
import { stored } from './scenario.ts';

const { rules, tools, inputs, outputs } = JSON.parse(stored('names.json'));
/** Each has an upgrade step in the changelog. */
const REMOVED_TOOLS = ['slight-edit'];

test('a policy that changes any rule of the release still loads', async () => {
  const policy = JSON.stringify({ rules: rules.map((id: string) => ({ id, severity: 'low' })) });
  await expect(loadPolicy(policy)).resolves.toHaveProperty('hash');
});

test("the release's tools take the same arguments", () => {
  const lost = Object.entries<string[]>(tools).flatMap(([name, args]) => {
    const entries = (TOOLS.get(name)?.args as any)?.entries;
    return entries ? args.filter((arg) => !entries[arg]).map((arg) => `${name} ${arg}`) : name;
  });
  expect(lost).toEqual(REMOVED_TOOLS);
});

test("the Action has the release's inputs and outputs", () => {
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(inputs));
  expect(Object.keys(ACTION.outputs)).toEqual(expect.arrayContaining(outputs));
});

import { getInput, getMultilineInput } from '@actions/core';
import { UsageError } from '../core/errors.ts';
import { FAIL_ON, type FailOn } from '../core/severity.ts';
import type { Shard } from '../review/request.ts';
import { parseShard } from '../review/shard.ts';

const DEFAULT_POLICY = '.review-rules.yaml';

/** An input that was left empty is undefined. */
export interface Inputs {
  token: string;
  base?: string;
  head?: string;
  audit?: boolean;
  /** Undefined for the default, which need not exist. */
  policy?: string;
  model?: string;
  endpoint?: string;
  apiKey?: string;
  budget?: number;
  maxTokens?: number;
  requireModel?: boolean;
  parallel?: number;
  failOn?: FailOn;
  comment: 'inline' | 'sticky' | 'none';
  imports: string[];
  baseline?: string;
  shard?: Shard;
  merge?: string;
}

export function readInputs(): Inputs {
  const [policy, shard] = [text('policy')?.replace(/^\.\//, ''), text('shard')];
  const inputs: Inputs = {
    token: getInput('github-token'),
    base: text('base'),
    head: text('head'),
    audit: flag('audit'),
    policy: policy === DEFAULT_POLICY ? undefined : policy,
    model: text('model'),
    endpoint: text('endpoint'),
    apiKey: text('api-key'),
    budget: number('budget', /^\d+(\.\d+)?$/, 'a number of seconds'),
    maxTokens: number('max-tokens', /^[1-9]\d*$/, 'a whole number from 1'),
    requireModel: flag('require-model'),
    parallel: number('parallel', /^[1-9]\d*$/, 'a whole number from 1'),
    failOn: choice('fail-on', FAIL_ON),
    comment: choice('comment', ['inline', 'sticky', 'none']) ?? 'inline',
    imports: getMultilineInput('import').filter(Boolean),
    baseline: text('baseline'),
    shard: shard ? parseShard(shard) : undefined,
    merge: text('merge'),
  };
  if (inputs.shard && inputs.merge) {
    throw new UsageError('The inputs `shard` and `merge` are both set.', 'Give the merge a job of its own.');
  }
  if (inputs.merge && (inputs.imports.length > 0 || inputs.baseline)) {
    throw new UsageError(
      'A merge reviews nothing, so it takes no `import` or `baseline`.',
      'Give them to every shard.',
    );
  }
  if (inputs.audit && inputs.base) {
    throw new UsageError('An audit reads every file, so it has no `base`.', 'Remove `audit` or `base`.');
  }
  return inputs;
}

function text(name: string): string | undefined {
  return getInput(name) || undefined;
}

function choice<const Value extends string>(name: string, values: readonly Value[]): Value | undefined {
  const given = text(name)?.toLowerCase();
  const value = values.find((one) => one === given);
  if (given && !value) throw invalid(name, `one of ${values.join(', ')}`);
  return value;
}

function flag(name: string): boolean | undefined {
  const value = choice(name, ['true', 'false']);
  return value && value === 'true';
}

function number(name: string, form: RegExp, expected: string): number | undefined {
  const given = text(name);
  if (given && !form.test(given)) throw invalid(name, expected);
  return given ? Number(given) : undefined;
}

function invalid(name: string, expected: string): UsageError {
  return new UsageError(`The input \`${name}\` cannot be ${JSON.stringify(text(name))}.`, `Make it ${expected}.`);
}

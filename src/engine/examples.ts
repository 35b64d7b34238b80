import { fileFromTexts } from '../change/hunks.ts';
import type { ChangedFile } from '../change/types.ts';
import { samplePath } from '../languages/names.ts';
import { applyFix } from './fix.ts';
import type { Example, Rule } from '../policy/types.ts';
import type { RuleOutcome } from './outcome.ts';
import { runRules } from './run.ts';

export interface ExampleResult {
  kind: 'bad' | 'good';
  /** Counted from 1 within its kind. */
  number: number;
  example: Example;
  /** Absent when the rule treats it as it should. */
  failure?: string;
}

/** Puts each example through the engine. A bad one must draw a finding or a question, and a good one no finding. */
export async function testExamples(rule: Rule): Promise<ExampleResult[]> {
  const results: ExampleResult[] = [];
  for (const kind of ['bad', 'good'] as const) {
    for (const [index, example] of (rule.examples?.[kind] ?? []).entries()) {
      results.push({ kind, number: index + 1, example, failure: await failureOf(rule, example, kind) });
    }
  }
  return results;
}

/** Reviews an example under its rule alone. */
export async function runExample(rule: Rule, example: Example): Promise<{ file: ChangedFile; outcome: RuleOutcome }> {
  const language = example.language ?? rule.languages?.[0];
  const path = example.path ?? (language ? samplePath(language) : 'sample');
  const opening = openingOf(rule, example);
  const before = example.before === undefined ? null : example.before && opening + example.before;
  const file = fileFromTexts(path, before, opening + example.after);
  // An example with no path of its own stands wherever the rule looks.
  const rules = [example.path ? rule : { ...rule, paths: undefined, roles: undefined }];
  const policy = { hash: '', rules, scope: {}, minSeverity: 'LOW' as const, model: {} };
  const others = (example.changed ?? []).map((other) => fileFromTexts(other, null, '\n'));
  const tree = { kind: 'texts' as const, texts: example.files ?? {} };
  return {
    file,
    outcome: await runRules({ files: [file, ...others], tree }, policy, { trustAddedSuppressions: true }),
  };
}

function openingOf(rule: Rule, example: Example): string {
  if (example.path?.endsWith('.blade.php')) return '';
  return (example.language ?? rule.languages?.[0]) === 'php' && !example.after.includes('<?') ? '<?php ' : '';
}

async function failureOf(rule: Rule, example: Example, kind: 'bad' | 'good'): Promise<string | undefined> {
  const { file, outcome } = await runExample(rule, example);
  if (outcome.hunksRead === 0) return outcome.skipped.map(({ reason }) => reason).join('; ');
  const found = [...outcome.findings, ...outcome.suspicions.map(({ finding }) => finding)];
  const [first] = found;
  // Where a rule asks, a good example may draw the question: it is then for the model to say no.
  if (kind === 'good')
    return first && !rule.ask ? `it was reported on line ${first.line}: ${first.message}` : undefined;
  if (!first) return 'it was not reported';
  if (example.line && !found.some(({ line }) => line === example.line)) {
    return `it was reported on line ${first.line}, not ${example.line}`;
  }
  const surest = Math.max(...found.map(({ confidence }) => confidence));
  const certainty = surest === 1 ? 'proved' : surest > 0.5 ? 'likely' : 'suspected';
  if (example.certainty && example.certainty !== certainty) return `it was ${certainty}, not ${example.certainty}`;
  const templates = [rule.message, rule.suggestion, rule.wrong_if, ...rule.triggers.map(({ message }) => message)];
  const unfilled = [first.message, first.suggestion, first.wrong_if]
    .flatMap((text) => text.match(/\$\w+/g) ?? [])
    .find((name) => !file.after?.includes(name) && templates.some((template) => template?.includes(name)));
  if (unfilled && rule.origin === 'built-in' && !unfilled.startsWith('$_'))
    return `nothing was captured as ${unfilled}`;
  if (example.fixed === undefined) return undefined;
  if (!first.fix) return 'it has no fix that parses and silences the rule';
  const fixed = applyFix(file.after ?? '', first.fix).replace(openingOf(rule, example), '');
  return fixed.trim() === example.fixed.trim() ? undefined : `its fix gives: ${fixed.trim()}`;
}

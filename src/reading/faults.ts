import * as v from 'valibot';
import type { Answer } from '../core/answer.ts';
import type { Finding } from '../core/finding.ts';
import type { Severity } from '../core/severity.ts';
import type { Ask, Question } from '../llm/answers.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { fingerprintOf, identityOf } from '../engine/identity.ts';
import { placeOf } from '../syntax/place.ts';
import { type Trust, trustOf } from './calibration.ts';
import { isRefuted, isReported, quotesHold } from './check.ts';
import type { Code } from './code.ts';
import { extraContext } from './context.ts';
import type { Desk, Job } from './job.ts';
import { type Reading, firstChange } from './plan.ts';
import { object, readJson } from './shape.ts';
import { LINE_CHARACTERS, type Slice } from './slices.ts';
import { type Topic, ruleIdOf } from './topics.ts';
import { verdict } from './verdict.ts';

const CANDIDATES = 4;
const SENTENCE_CHARACTERS = 140;
const Sentence = v.pipe(v.string(), v.trim(), v.nonEmpty());
const DescriptionSchema = v.object({ line: v.number(), problem: Sentence, wrong_if: Sentence });

export function severityOf({ risk }: Topic): Severity {
  return risk >= 7 ? 'HIGH' : 'MEDIUM';
}

export async function faultMaterial(desk: Omit<Desk, 'toolbox'>, { file, lines }: Slice): Promise<string> {
  const diff = (await desk.library.diff(file, lines, 'bare')).filter((text) => text.slice(1).trim() !== '');
  const changed = lines.filter(({ kind }) => kind !== 'context').map(({ newLine }) => newLine);
  const extra = await extraContext(desk, file, changed, desk.policy.model.context ?? []);
  return fill('faults', 'material', { diff: diff.join('\n') }) + extra;
}

/** The plan knows a comment only by its first characters. The syntax tree also knows docstrings and line endings. */
async function changesCode({ library }: Desk, { file, lines }: Slice): Promise<boolean> {
  const diff = await library.diff(file, lines, 'bare');
  const side = (without: string): string =>
    diff.flatMap((text) => (text[0] === without || text.slice(1).trim() === '' ? [] : text.slice(1))).join('\n');
  return side('+') !== side('-') || lines.some(({ text }) => text.length > LINE_CHARACTERS);
}

export function faultQuestion(material: string, topic: Topic): Question {
  const gist = fill('faults', topic.name);
  return { material, question: fill('faults', 'verdict', { question: gist }), gist, version: promptVersion('faults') };
}

/** Looks in one slice for a fault that no rule covers. `known` is what the rules have said already. */
export function faultJob(desk: Desk, { slice, topics }: Reading, known: Finding[]): Job {
  const { file, hunk } = slice;
  return {
    file,
    hunk,
    line: firstChange(slice),
    questions: topics.map((topic) => fill('faults', topic.name)),
    async run(ask) {
      if (!(await changesCode(desk, slice))) return undefined;
      const material = await faultMaterial(desk, slice);
      const code = await desk.library.open(file.path, file.after);
      for (const topic of topics) {
        const places = placesOf(slice, topic, code);
        const question = faultQuestion(material, topic);
        const answer = await verdict(desk, ask, question, file, places);
        const trust = trustOf('fault', answer.model_hash, desk.policy);
        // Writing is slow, so whatever code can check is checked first.
        if (answer.probability < trust.floor || places.some((line) => isReported(file.path, line, known))) continue;
        const lines = places.filter((line) => !isRefuted(topic, code, line));
        const described = lines.length > 0 ? await describe(ask, question, code, lines) : undefined;
        if (described) return findingOf(slice, topic, code, described, answer, trust);
      }
      return undefined;
    },
  };
}

/** The lines that a finding may name: added ones, or where nothing was added, the one after the removal. */
function placesOf({ lines }: Slice, { sign }: Topic, code: Code): number[] {
  const changed = lines.filter(({ kind }) => kind !== 'context');
  const added = changed.filter(({ kind }) => kind === 'added');
  const signed = (among: typeof lines): typeof lines => among.filter(({ text }) => sign.test(text));
  const chosen = [signed(added), signed(changed), added, changed].find((some) => some.length > 0) ?? [];
  const last = Math.max(1, code.lines.length - (code.lines.at(-1) === '' ? 1 : 0));
  return [...new Set(chosen.map(({ newLine }) => Math.min(Math.max(1, newLine), last)))].slice(0, CANDIDATES);
}

interface Described extends v.InferOutput<typeof DescriptionSchema> {
  answer: Answer;
}

/** Lines are numbered from 1 here, so that the answer is still of use when the code has moved. */
async function describe(ask: Ask, asked: Question, code: Code, lines: number[]): Promise<Described | undefined> {
  const listed = lines.map((line, at) => `${at + 1}: ${code.bare[line - 1]?.trim().slice(0, LINE_CHARACTERS)}`);
  const shape = object({
    line: { enum: lines.map((_, at) => at + 1) },
    problem: { type: 'string', maxLength: SENTENCE_CHARACTERS },
    wrong_if: { type: 'string', maxLength: SENTENCE_CHARACTERS },
  });
  const question = fill('faults', 'describe', { question: asked.gist, lines: listed.join('\n') });
  const answer = await ask({ ...asked, question, write: { maxTokens: 200, shape } });
  const written = readJson(answer.text, DescriptionSchema);
  if (!written) throw new Error('the model said yes, but its description of the fault could not be read');
  const line = lines[written.line - 1];
  return line && quotesHold(written.problem, answer.prompt) ? { ...written, line, answer } : undefined;
}

/** The grammar ends a string at its limit, wherever that falls. */
function sentences(words: string): string {
  const cut = words.slice(0, SENTENCE_CHARACTERS).replace(/\s+/g, ' ');
  if (words.length < SENTENCE_CHARACTERS - 1) return cut;
  return /^.*[.!?](?= |$)/.exec(cut)?.[0] ?? `${cut.replace(/ \S*$/, '')}…`;
}

function findingOf(
  { file }: Slice,
  topic: Topic,
  code: Code,
  described: Described,
  yes: Answer,
  trust: Trust,
): Finding {
  const { line, problem, wrong_if, answer } = described;
  const text = code.lines[line - 1] ?? '';
  const place = code.program && placeOf(code.program, line);
  const ruleId = ruleIdOf(topic);
  return {
    file: file.path,
    line,
    severity: severityOf(topic),
    rule_id: ruleId,
    cwe: topic.cwe,
    message: sentences(problem),
    suggestion: topic.suggestion,
    wrong_if: sentences(wrong_if),
    fingerprint: fingerprintOf(ruleId, identityOf(code, line)),
    source: 'model',
    confidence: yes.probability,
    ...(!trust.measured && { unmeasured: true }),
    evidence: {
      code: text.trim().slice(0, LINE_CHARACTERS),
      function: place?.functionName,
      ast_path: place?.astPath,
      answers: [yes, answer],
    },
  };
}

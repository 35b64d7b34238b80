import * as v from 'valibot';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import type { Question } from '../llm/answers.ts';
import type { JsonShape } from '../llm/engine.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import type { Location } from './check.ts';
import { type ReviewContext, instructionsFor } from './job.ts';
import { KINDS } from './kinds.ts';
import type { Passage } from './passages.ts';
import { relatedCode } from './related.ts';
import type { ClaimToCheck } from './second-look.ts';
import type { Session } from './session.ts';
import { CONFIDENCE, ConfidenceSchema, object, sentences, string } from './shape.ts';
import type { Sizes } from './sizes.ts';
import { SUMMARY_CHARACTERS } from './summary.ts';
import { type Numbering, type Unit, filesOf, render, sizeOfUnit } from './units.ts';

/** What the units of one review are read with. */
export interface Reader {
  context: ReviewContext;
  session: Pick<Session, 'cache' | 'model'>;
  sizes: Sizes;
  /** What the rules have said already. */
  known: Finding[];
  /** The unit is the only one, and its answer is to hold the summary too. */
  summarises?: boolean;
  /** The exam spends no second look on a finding that could not count. */
  matters?(line: number): boolean;
}

const Words = v.fallback(v.string(), '');

/** A finding as the model gives it, before any check. */
export const ClaimSchema = v.object({
  file: v.string(),
  line: v.number(),
  quote: v.pipe(v.string(), v.maxLength(4000)),
  problem: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  wrong_if: Words,
  kind: Words,
  confidence: ConfidenceSchema,
  replacement: Words,
});
export type Claim = v.InferOutput<typeof ClaimSchema>;

export interface UnitPrompt {
  unit: Unit;
  /** The same wherever in its files the unit stands. */
  key: string;
  question: Question;
  numberOf: Numbering;
  /** Keeps the numbering, once it has been answered under. */
  remember(): void;
  toCheck(claim: Claim, location: Location): ClaimToCheck;
}

const KNOWN_FINDINGS = 10;
const OTHER_FILES = 12;
/** How much of a large unit a second look shows again. */
const SECOND_LOOK_CHARACTERS = 8000;

export function sentenceLength({ slow }: Sizes): number {
  return slow ? 240 : 700;
}

export async function promptOf(reader: Reader, unit: Unit): Promise<UnitPrompt> {
  const { context, sizes, session, summarises } = reader;
  const { policy, files } = context;
  const { language } = policy.model;
  const version = promptVersion('read');
  const system =
    fill('read', 'system', { kinds: KINDS.join('|') }) +
    instructionsFor(
      context,
      unit.map(({ file }) => file.path),
    ) +
    (language ? fill('read', 'language', { language }) : '');
  const kinds = policy.model.context ?? (sizes.slow ? [] : ['definitions', 'callers']);
  const focuses = unit.map(({ file, rows }) => ({
    file,
    lines: rows.filter(({ hunk }) => hunk).map(({ newLine }) => newLine),
  }));
  const extra =
    (await relatedCode(context, focuses, kinds, sizes.related, shownIn(unit))) +
    knownIn(reader, unit) +
    (summarises ? othersThan(unit, context) : '');
  const question = fill('read', 'question') + (summarises ? fill('read', 'summary') : '');

  // A unit that has only moved keeps the line numbers that it was first read with, so that its answers still hold.
  const rows = unit.flatMap((passage) => passage.rows);
  const key = shortHash(
    version,
    system,
    render(unit, files, () => 0) + extra + question,
    ...rows.map(({ text }) => text.length),
  );
  const remembered = session.cache.read(['numbering', key], v.pipe(v.array(v.number()), v.length(rows.length)));
  const numbers = new Map(rows.map((row, at) => [row, remembered?.[at] ?? row.newLine]));
  const numberOf: Numbering = (row) => numbers.get(row) ?? row.newLine;

  const material = render(unit, files, numberOf) + extra;
  const paths = filesOf(unit).map(({ path }) => files.path(path));
  const shape = readingShape(paths, [...new Set(numbers.values())], reader);
  const write = { maxTokens: sizes.answerTokens, shape, thinkTokens: sizes.thinkTokens };
  return {
    unit,
    key,
    numberOf,
    question: { system, material, question, gist: question.trim(), version, write },
    remember: () => remembered || session.cache.write(['numbering', key], [...numbers.values()]),
    toCheck(claim, location) {
      const near = nearest(unit, location.passage);
      const length = sentenceLength(sizes);
      return {
        location,
        // With the same start as the reading, an engine need not read it again.
        prompt: { system, version, material: near.length === unit.length ? material : render(near, files, numberOf) },
        claim: {
          file: claim.file,
          line: String(numberOf(location.row)),
          quote: location.row.text.trim(),
          problem: files.mask(sentences(claim.problem, length)),
          wrong_if: files.mask(sentences(claim.wrong_if, length / 2)),
        },
        isShown: shownIn(near),
      };
    },
  };
}

function readingShape(paths: string[], lines: number[], { sizes, summarises }: Reader): JsonShape {
  const length = sentenceLength(sizes);
  const finding = object({
    file: { enum: paths },
    // A small model needs the list, and a server limits how long one may be.
    line: sizes.slow ? { enum: lines } : { type: 'integer' },
    quote: string(length),
    problem: string(length),
    wrong_if: string(length / 2),
    kind: { enum: KINDS },
    confidence: CONFIDENCE,
    replacement: string(length),
  });
  const findings: JsonShape = { type: 'array', items: finding, maxItems: sizes.findings };
  return object(summarises ? { findings, summary: string(SUMMARY_CHARACTERS) } : { findings });
}

function othersThan(unit: Unit, { change, policy, files }: ReviewContext): string {
  const shown = new Set(filesOf(unit));
  const others = change.files.filter((file) => !shown.has(file) && inScope(policy, file.path));
  const names = others.slice(0, OTHER_FILES).map(({ path, status }) => `${files.path(path)} (${status})`);
  const more = others.length > OTHER_FILES ? ' and more' : '';
  return names.length > 0 ? fill('read', 'others', { files: names.join(', ') + more }) : '';
}

function shownIn(unit: Unit): (path: string, line: number) => boolean {
  return (path, line) => unit.some(({ file, rows }) => file.path === path && rows.some((row) => row.newLine === line));
}

function knownIn({ known, context }: Reader, unit: Unit): string {
  const isShown = shownIn(unit);
  const lines = known
    .filter(({ file, line }) => isShown(file, line))
    .slice(0, KNOWN_FINDINGS)
    .map(({ rule_id, evidence }) => `${rule_id}: ${context.files.mask(evidence.code ?? '')}`);
  return lines.length > 0 ? fill('read', 'known', { text: lines.join('\n') }) : '';
}

/** The passage, and as many of its neighbours as a second look has room for. */
function nearest(unit: Unit, passage: Passage): Unit {
  const middle = unit.indexOf(passage);
  const distance = (other: Passage): number =>
    Math.abs(unit.indexOf(other) - middle) + (other.file === passage.file ? 0 : unit.length);
  let room = SECOND_LOOK_CHARACTERS;
  const kept = unit
    .toSorted((a, b) => distance(a) - distance(b))
    .filter((other) => (room -= sizeOfUnit([other])) >= 0 || other === passage);
  return unit.filter((other) => kept.includes(other));
}

import * as v from 'valibot';
import type { Answer } from '../core/answer.ts';
import type { Finding } from '../core/finding.ts';
import { rank } from '../core/severity.ts';
import { fingerprintOf, identityOf } from '../engine/identity.ts';
import { ContextOverflow } from '../llm/engine.ts';
import { placeOf } from '../syntax/place.ts';
import { type Location, isReported, locate } from './check.ts';
import { fixOf } from './fix.ts';
import type { Job, JobResult } from './job.ts';
import { ruleOf } from './kinds.ts';
import { type Claim, ClaimSchema, type Reader, type UnitPrompt, promptOf, sentenceLength } from './read-prompt.ts';
import { type Verdict, secondLook } from './second-look.ts';
import type { Ask } from './session.ts';
import { UnusableAnswer, readAnswer, sentences } from './shape.ts';
import { sizesOf } from './sizes.ts';
import { SUMMARY_CHARACTERS } from './summary.ts';
import { type Unit, halve, placesOf, sizeOfUnit } from './units.ts';

/** The least confidence, after the second look, of a finding that is shown. */
export const CONFIDENCE_FLOOR = 0.7;
/** A second look can raise a confidence, but seldom from further below the floor than this. */
const LARGEST_RISE = 0.25;

const ReadingSchema = v.object({ findings: v.array(v.unknown()), summary: v.fallback(v.string(), '') });

export function readingJob(reader: Reader, unit: Unit): Job {
  const run = async (ask: Ask, result: JobResult): Promise<void> => {
    listAlteredLines(unit, result);
    await readUnit(reader, unit, ask, result);
  };
  return { places: placesOf(unit), question: 'Does this change introduce a fault?', run };
}

function listAlteredLines(unit: Unit, result: JobResult): void {
  const reasons = {
    long: 'the model saw only the start of this long line',
    injection: 'this line tells the model what to say, so the model saw neither that text nor the comments near it',
  };
  for (const { file, rows } of unit) {
    const altered = rows.filter((row) => row.kind === 'added' && row.altered);
    for (const [why, reason] of Object.entries(reasons)) {
      const row = altered.find((each) => each.altered === why);
      if (row) result.skipped.push({ file: file.path, line: row.newLine, reason });
    }
    result.unread.push(...altered.flatMap(({ hunk }) => hunk ?? []));
  }
}

async function readUnit(reader: Reader, unit: Unit, ask: Ask, result: JobResult): Promise<void> {
  const { cache, model } = reader.session;
  const prompt = await promptOf(reader, unit);
  const overflow = ['overflow', prompt.key];
  const sizes = sizesOf(await model.limits());
  const parts = halve(unit);
  const shrunk = sizes.unit < reader.sizes.unit && sizeOfUnit(unit) > sizes.unit;
  if (!parts || !(shrunk || cache.read(overflow, v.boolean()))) {
    const reading = await ask(prompt.question, (response) => ({
      ...readAnswer(response, ReadingSchema),
      answer: response.answer,
    })).catch((error) => {
      if (!(parts && error instanceof ContextOverflow)) throw error;
    });
    if (reading) {
      prompt.remember();
      if (reader.summarises) result.summary = sentences(reading.summary, SUMMARY_CHARACTERS) || undefined;
      return checkClaims(reader, prompt, reading, ask, result);
    }
  }
  // The next run then goes straight to the parts, whose answers it has.
  if (!cache.read(overflow, v.boolean())) cache.write(overflow, true);
  for (const part of parts ?? []) await readUnit({ ...reader, summarises: false }, part, ask, result);
}

async function checkClaims(
  reader: Reader,
  prompt: UnitPrompt,
  reading: { findings: unknown[]; answer: Answer },
  ask: Ask,
  result: JobResult,
): Promise<void> {
  const { context, sizes, known } = reader;
  const { policy, files } = context;
  const floor = policy.model.minConfidence ?? CONFIDENCE_FLOOR;
  const claims = reading.findings
    .map((claim) => v.safeParse(ClaimSchema, claim))
    .flatMap(({ success, output }) => (success ? output : []));
  let failure = claims.length < reading.findings.length && new UnusableAnswer('one of its findings was not complete');

  for (const claim of claims.sort((a, b) => b.confidence - a.confidence).slice(0, sizes.findings)) {
    if (claim.confidence < floor - LARGEST_RISE) continue;
    const location = locate(claim, prompt.unit, files, prompt.numberOf);
    if (typeof location === 'string') {
      const places = placesOf(prompt.unit);
      const place = places.find(({ file }) => file.path === claim.file) ?? places[0];
      const reason = `a finding of the model was dropped, as ${location}`;
      if (place) result.skipped.push({ file: place.file.path, line: place.line, reason });
      continue;
    }
    const { passage, row } = location;
    const quiet = rank(ruleOf(claim.kind, false).severity) > rank(policy.minSeverity);
    const repeats = isReported(passage.file.path, row.newLine, [...known, ...result.findings]);
    if (quiet || repeats || reader.matters?.(row.newLine) === false) continue;
    try {
      const verdict = await secondLook(context, ask, prompt.toCheck(claim, location), sizes);
      if (verdict.confidence < floor) continue;
      result.findings.push(await findingOf(reader, claim, location, reading.answer, verdict));
    } catch (error) {
      if (!(error instanceof UnusableAnswer || error instanceof ContextOverflow)) throw error;
      failure = error;
    }
  }
  if (failure) throw failure;
}

async function findingOf(
  { context, sizes }: Reader,
  claim: Claim,
  location: Location,
  reading: Answer,
  verdict: Verdict,
): Promise<Finding> {
  const { file, rows } = location.passage;
  const code = await context.files.open(file.path, file.after);
  // What was removed from the end of a file has no line after it.
  const line = Math.max(1, Math.min(location.row.newLine, code.lines.length - (code.lines.at(-1) === '' ? 1 : 0)));
  const place = code.program && placeOf(code.program, line);
  const isNewCode = rows.every(({ kind }) => kind !== 'removed');
  const { id, severity, cwe } = ruleOf(claim.kind, isNewCode);
  const fix = await fixOf(context, location, claim.replacement);
  return {
    file: file.path,
    line,
    severity,
    rule_id: id,
    cwe,
    message: sentences(claim.problem, sentenceLength(sizes)),
    suggestion: verdict.suggestion,
    wrong_if: sentences(claim.wrong_if, sentenceLength(sizes) / 2),
    // The model may name another kind next time, so the kind is left out.
    fingerprint: fingerprintOf('model', identityOf(code, line)),
    source: 'model',
    confidence: verdict.confidence,
    ...(fix && { fix }),
    evidence: {
      code: (code.lines[line - 1] ?? '').trim().slice(0, 300),
      function: place?.functionName,
      ast_path: place?.astPath,
      answers: [reading, verdict.answer],
    },
  };
}

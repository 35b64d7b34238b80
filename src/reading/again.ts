import * as v from 'valibot';
import type { Answer } from '../core/answer.ts';
import { questionOf } from '../llm/answers.ts';
import { CATALOGUE } from '../llm/catalogue.ts';
import type { ModelRequest } from './request.ts';
import { Session } from './session.ts';
import { type AskOptions, requiredModel } from './setting.ts';
import { ConfidenceSchema, readJson } from './shape.ts';
import { CONFIDENCE_FLOOR } from './read.ts';

export interface SecondAnswer {
  answer: Answer;
  /** The same weights gave both. */
  sameModel: boolean;
  /** It comes to the same conclusion, in whatever words. */
  holds: boolean;
}

/** Puts a recorded question again, past the cache. A report is data, so it can choose a model only from the catalogue. */
export async function askAgain(first: Answer, request: ModelRequest, options: AskOptions = {}): Promise<SecondAnswer> {
  const policy = { model: { name: CATALOGUE.find(({ sha256 }) => sha256 === first.model_hash)?.name } };
  const session = await Session.open(requiredModel(request, policy, options), request, policy, options);
  const { answer } = await session.askAfresh(questionOf(first));
  return { answer, sameModel: session.identity.hash === first.model_hash, holds: holds(first, answer) };
}

const FindingsSchema = v.object({ findings: v.array(v.object({ file: v.string(), line: v.number() })) });
const VerdictSchema = v.object({ confidence: ConfidenceSchema });

function holds(first: Answer, second: Answer): boolean {
  const { threshold = 0.5 } = first;
  if (!first.format) return first.probability >= threshold === second.probability >= threshold;
  const [before, now] = [first, second].map(({ text }) => ({
    places: readJson(text, FindingsSchema)?.findings.map(({ file, line }) => `${file}:${line}`),
    confidence: readJson(text, VerdictSchema)?.confidence,
  }));
  if (before?.places) return before.places.every((place) => now?.places?.includes(place));
  if (before?.confidence === undefined) return first.text === second.text;
  return (now?.confidence ?? -1) >= Math.min(before.confidence, CONFIDENCE_FLOOR);
}

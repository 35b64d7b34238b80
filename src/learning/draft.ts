import * as v from 'valibot';
import { stringify } from 'yaml';
import { messageOf } from '../core/errors.ts';
import { testExamples } from '../engine/examples.ts';
import type { Language } from '../languages/names.ts';
import type { Question } from '../llm/answers.ts';
import type { JsonShape } from '../llm/engine.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { checkPolicy } from '../policy/load.ts';
import { CONTAINER_KINDS, type Policy, type Rule } from '../policy/types.ts';
import { fitRule } from '../reading/fit-rule.ts';
import type { Ask, Session } from '../reading/session.ts';
import { UnusableAnswer, object, readAnswer, string } from '../reading/shape.ts';
import { sizesOf } from '../reading/sizes.ts';

const ATTEMPTS = 3;
const EXAMPLES = 3;

const Words = v.fallback(v.pipe(v.string(), v.trim()), '');
const Snippets = v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(10));
const AnswerSchema = v.object({
  name: Words,
  language: v.string(),
  bad: Snippets,
  good: Snippets,
  pattern: v.pipe(v.string(), v.nonEmpty()),
  unless: Words,
  inside: Words,
  ask: Words,
  message: Words,
  suggestion: Words,
});
type Answer = v.InferOutput<typeof AnswerSchema>;

export interface Convention {
  text: string;
  /** Those that the rule may be for. */
  languages: Language[];
  comments: { comment: string; code?: { file: string; code: string } }[];
}

export interface Draft {
  /** A policy with this one rule. */
  yaml: string;
  /** Absent when that policy does not load. */
  rule?: Rule;
  /** Why it fails its test. */
  faults: string[];
}

/** Has the model write a rule, and mend it while it fails its examples. Gives the first that passes, or else the last. */
export function draftRule(session: Session, policy: Policy, convention: Convention): Promise<Draft> {
  return session.finish(async (ask) => {
    let failed = '';
    for (let attempt = 1; ; attempt++) {
      const answer = await ask(questionOf(session, convention, failed), (response) =>
        readAnswer(response, AnswerSchema),
      ).catch((error) => {
        if (error instanceof UnusableAnswer) throw new UnusableAnswer(`The model wrote no rule: ${error.message}.`);
        throw error;
      });
      const draft = await tested(yamlOf(answer, convention.text, policy), policy, ask);
      if (draft.faults.length === 0 || attempt === ATTEMPTS) return draft;
      failed = fill('draft', 'failed', { draft: JSON.stringify(answer), faults: draft.faults.join('\n') });
    }
  });
}

function questionOf({ limits }: Session, { text, languages, comments }: Convention, failed: string): Question {
  const { slow, answerTokens, thinkTokens } = sizesOf(limits);
  const snippets: JsonShape = { type: 'array', items: string(slow ? 120 : 400), maxItems: EXAMPLES };
  const shape = object({
    name: string(40),
    language: { enum: languages },
    bad: snippets,
    good: snippets,
    pattern: string(slow ? 100 : 400),
    unless: string(slow ? 60 : 400),
    inside: { enum: ['anywhere', ...CONTAINER_KINDS] },
    ask: string(200),
    message: string(200),
    suggestion: string(200),
  });
  const quoted = comments.map(
    ({ comment, code }) =>
      fill('draft', 'comment', { comment: JSON.stringify(comment.slice(0, slow ? 200 : 1000)) }) +
      (code ? fill('draft', 'code', code) : ''),
  );
  const question = fill('draft', 'question');
  return {
    system: fill('draft', 'system'),
    material: fill('draft', 'convention', { convention: text }) + quoted.join(''),
    question: failed + question,
    gist: question.trim(),
    version: promptVersion('draft'),
    write: { maxTokens: answerTokens, shape, thinkTokens },
  };
}

/** The model fills in values only, so a draft can neither change another rule nor block a merge. */
function yamlOf(answer: Answer, description: string, { rules }: Policy): string {
  const { language, pattern, unless, inside, ask, message, suggestion, bad, good } = answer;
  let id = `team/${(answer.name.toLowerCase().match(/[a-z\d]+/g) ?? ['draft']).slice(0, 6).join('-')}`;
  while (rules.some((rule) => rule.id.toLowerCase() === id)) id += '-2';
  const rule = {
    id,
    description,
    languages: language === 'javascript' || language === 'typescript' ? javascriptAndTypescript(language) : [language],
    triggers: [{ pattern }],
    ...(unless && { unless: [{ pattern: unless }] }),
    ...(inside && inside !== 'anywhere' && { inside: [{ kind: inside }] }),
    ...(ask && { ask }),
    ...(message && { message }),
    ...(suggestion && { suggestion }),
    examples: { bad, good },
  };
  return stringify({ rules: [rule] }, { lineWidth: 0 });
}

/** Both languages, with this one first, because examples are read in a rule's first language. */
function javascriptAndTypescript(language: 'javascript' | 'typescript'): string[] {
  return [...new Set([language, 'javascript', 'typescript'])];
}

async function tested(yaml: string, policy: Policy, ask: Ask): Promise<Draft> {
  let rule: Rule;
  try {
    rule = (await checkPolicy(yaml, 'draft')).rules.find(({ origin }) => origin === 'policy') as Rule;
  } catch (error) {
    return { yaml, faults: [messageOf(error)] };
  }
  const faults = (await testExamples(rule)).flatMap(({ kind, number, failure }) =>
    failure ? [`${kind} example ${number}: ${failure}`] : [],
  );
  const fit = faults.length === 0 && rule.ask ? await fitRule(rule, { ...policy, rules: [rule] }, ask) : undefined;
  if (fit?.usable === false) faults.push('the answers to "ask" do not tell the bad examples from the good');
  return { yaml, rule, faults };
}

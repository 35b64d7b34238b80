import * as v from 'valibot';
import { nearestFirst } from '../core/words.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import type { Rule } from '../policy/types.ts';
import type { Session } from '../reading/session.ts';
import { object, readAnswer, sentences, string } from '../reading/shape.ts';
import { sizesOf } from '../reading/sizes.ts';
import { CATEGORIES, type CommentEntry } from '../record/entry.ts';

/** A slow model is shown only the rules and themes that are worded most like the comment. */
const SHOWN = { slow: { rules: 5, themes: 3, comment: 600 }, fast: { rules: 300, themes: 40, comment: 4000 } };
const CHARACTERS_A_RULE = 110;
const THEME_CHARACTERS = 80;
const ANSWER_TOKENS = 100;

const AnswerSchema = v.object({ theme: v.string(), category: v.picklist(CATEGORIES), rule: v.string() });

export interface Subject {
  comment: string;
  code?: { file: string; code: string };
  rules: Rule[];
  themes: string[];
}

/** Has the model name a comment's theme, its category and the rule that covers it. */
export async function classify(
  session: Session,
  { comment, code, rules, themes }: Subject,
): Promise<Pick<CommentEntry, 'theme' | 'category' | 'rule_id'>> {
  const { slow, unit, thinkTokens } = sizesOf(session.limits);
  const most = slow ? SHOWN.slow : SHOWN.fast;
  const lineOf = ({ id, description }: Rule): string => `${id}: ${description}`;
  const nearRules = nearestFirst(comment, rules, lineOf).slice(0, Math.min(most.rules, unit / CHARACTERS_A_RULE));
  const nearThemes = nearestFirst(comment, themes, (theme) => theme).slice(0, most.themes);
  const material =
    (code ? fill('comment', 'code', code) : '') +
    fill('comment', 'comment', {
      comment: JSON.stringify(comment.slice(0, most.comment)),
      rules: nearRules.map(lineOf).join('\n'),
    }) +
    (nearThemes.length > 0 ? fill('comment', 'themes', { themes: nearThemes.join('\n') }) : '');
  const question = fill('comment', 'question', { categories: CATEGORIES.join('|') });
  const ids = nearRules.map(({ id }) => id);
  const shape = object({
    theme: string(THEME_CHARACTERS),
    category: { enum: [...CATEGORIES] },
    rule: slow ? { enum: ['none', ...ids] } : { type: 'string' },
  });
  const asked = {
    system: fill('comment', 'system'),
    material,
    question,
    gist: question.trim(),
    version: promptVersion('comment'),
    write: { maxTokens: ANSWER_TOKENS, shape, thinkTokens },
  };
  const { theme, category, rule } = await session.finish((ask) =>
    ask(asked, (response) => readAnswer(response, AnswerSchema)),
  );
  return {
    theme: sentences(theme, THEME_CHARACTERS).replace(/\.$/, '') || null,
    category,
    rule_id: ids.includes(rule) ? rule : null,
  };
}

import { Template } from '@huggingface/jinja';
import type { LlamaModel, Token } from 'node-llama-cpp';
import { ReviewError, messageOf } from '../../core/errors.ts';

const SLOT = '\uE000';

/** The tokens before and after a user's message, up to the first token of the answer. */
export function frameOf(model: LlamaModel): { head: Token[]; tail: Token[] } {
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  let before: string, after: string;
  try {
    [before, after] = frameText(template, bosString ?? '', eosString ?? '');
  } catch (error) {
    throw new ReviewError(
      `The model's chat template cannot be used: ${messageOf(error)}.`,
      'Choose another model, or serve this one from an endpoint.',
    );
  }
  const head = model.tokenize(before, true);
  if (shouldPrependBosToken && bos !== null && head[0] !== bos) head.unshift(bos);
  return { head, tail: model.tokenize(after, true, 'trimLeadingSpace') };
}

export function frameText(template: string | undefined, bos: string, eos: string): [string, string] {
  if (!template) return ['', '\nAnswer:\n'];
  const [before = '', after = ''] = new Template(template)
    .render({
      messages: [{ role: 'user', content: SLOT }],
      add_generation_prompt: true,
      enable_thinking: false,
      bos_token: bos,
      eos_token: eos,
      // A template that prints today's date would change the answers from day to day.
      date_string: '',
    })
    .split(SLOT);
  // A model that insists on thinking has thought enough.
  return [before, after.replace(/<think>\s*$/, '<think>\n\n</think>\n\n')];
}

/** Text from a change never becomes a token that has a meaning of its own, such as the end of a turn or a thought. */
export function plainTokens(model: LlamaModel, text: string): Token[] {
  return model.tokenize(text, false, 'trimLeadingSpace').flatMap((token) => {
    if (!model.getTokenAttributes(token).userDefined) return [token];
    const characters = [...model.detokenize([token], true)];
    // Some vocabularies define runs of blanks in this way.
    if (characters.every((character) => /\s/.test(character))) return [token];
    return characters.flatMap((character) => model.tokenize(character, false, 'trimLeadingSpace'));
  });
}

import type { LlamaModel, Token } from 'node-llama-cpp';
import { ReviewError, messageOf } from '../../core/errors.ts';
import { plainMessages, withoutSystem } from '../conversation.ts';
import type { Query } from '../engine.ts';
import { ChatTemplate } from './template.ts';

export interface Prompt {
  tokens: Token[];
  /** The lengths of the starts that a later prompt is likely to share. */
  shared: number[];
}

export function templateOf(model: LlamaModel): ChatTemplate {
  const tokens = { bos: model.tokens.bosString ?? '', eos: model.tokens.eosString ?? '' };
  try {
    return new ChatTemplate(model.fileInfo.metadata.tokenizer.chat_template, tokens);
  } catch (error) {
    throw new ReviewError(
      `The model's chat template cannot be used: ${messageOf(error)}.`,
      'Choose another model, or serve this one from an endpoint.',
    );
  }
}

export function promptOf(model: LlamaModel, template: ChatTemplate, original: Query, think: boolean): Prompt {
  const query = template.hasSystemRole ? original : withoutSystem(original);
  const messages = plainMessages(query);
  const roles = messages.map(({ role }) => role);
  const [start = '', ...after] = template.frame(roles, think);

  let tokens = model.tokenize(start, true);
  const { bos, shouldPrependBosToken } = model.tokens;
  if (shouldPrependBosToken && bos !== null && tokens[0] !== bos) tokens.unshift(bos);
  const shared: number[] = [];
  const append = (text: string, isShared: boolean): void => {
    tokens = tokens.concat(plainTokens(model, text));
    if (isShared) shared.push(tokens.length);
  };
  for (const [index, { role, text: own }] of messages.entries()) {
    const following = after[index] ?? '';
    const markup = following.trimStart();
    // A full stop and the line breaks after it are one token in the text that the model was trained on.
    const text = own + following.slice(0, following.length - markup.length);
    if (index === roles.indexOf('user')) {
      append(query.material, true);
      append(text.slice(query.material.length), false);
    } else append(text, role === 'system' || index === messages.length - 1);
    tokens = tokens.concat(controlTokens(model, markup));
  }
  return { tokens, shared };
}

/** For the engine's own text, in which a token such as the end of a turn has its meaning. */
export function controlTokens(model: LlamaModel, text: string): Token[] {
  return model.tokenize(text, true, 'trimLeadingSpace');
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

/** A byte-level vocabulary spells the bytes that are not printable as the characters from U+0100 on. */
const UNPRINTABLE = Array.from({ length: 174 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);

/** With some vocabularies llama.cpp drops the blank before a sign, which would turn `a != b` into `a!= b`. */
export function textOf(model: LlamaModel, tokens: Token[]): string {
  const { model: kind, tokens: vocabulary } = model.fileInfo.metadata.tokenizer.ggml;
  if (kind !== 'gpt2') return model.detokenize(tokens);
  const pieces = tokens.map((token) => {
    if (!model.getTokenAttributes(token).normal) return Buffer.from(model.detokenize([token]));
    const codes = [...(vocabulary[token] ?? '')].map((character) => character.charCodeAt(0));
    return Buffer.from(codes.map((code) => UNPRINTABLE[code - 256] ?? code));
  });
  return Buffer.concat(pieces).toString();
}

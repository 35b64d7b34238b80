import * as v from 'valibot';
import type { Watcher } from '../watcher.ts';
import { type Checkpoint, malformed, parseJson, readText } from './checkpoint.ts';
import type { Value } from './gguf.ts';

const Count = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1e7));
const Id = v.pipe(v.number(), v.integer(), v.minValue(0));

const ConfigSchema = v.object({
  // llama.cpp has the same names for these two, whose tensors are laid out alike.
  model_type: v.picklist(['llama', 'smollm3']),
  vocab_size: Count,
  max_position_embeddings: Count,
  hidden_size: Count,
  intermediate_size: Count,
  num_hidden_layers: Count,
  num_attention_heads: Count,
  num_key_value_heads: Count,
  rms_norm_eps: v.number(),
  rope_theta: v.number(),
  bos_token_id: Id,
  eos_token_id: Id,
});

const TokenizerSchema = v.object({
  added_tokens: v.array(v.object({ id: Id, content: v.string(), special: v.boolean() })),
  model: v.object({
    // valibot's record leaves out keys such as `constructor` and `prototype`, which are tokens.
    vocab: v.custom<Record<string, number>>((vocab) => typeof vocab === 'object' && vocab !== null),
    merges: v.array(v.union([v.tuple([v.string(), v.string()]), v.string()])),
  }),
});

const TokenizerConfigSchema = v.object({ chat_template: v.nullish(v.string()) });

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };
const FILE_TYPES = { q4_0: 2, q8_0: 7 };

/** What a GGUF file says of the model, from the checkpoint's configuration and tokenizer. */
export async function readMetadata(
  checkpoint: Checkpoint,
  watcher: Watcher,
): Promise<{ metadata: Record<string, Value>; headSize: number }> {
  const readJson = async <T>(file: string, schema: v.GenericSchema<unknown, T>): Promise<T> =>
    parseJson(checkpoint, file, await readText(checkpoint, file, watcher), schema);
  const config = await readJson('config.json', ConfigSchema);
  const { model, added_tokens: added } = await readJson('tokenizer.json', TokenizerSchema);
  const { chat_template: template } = await readJson('tokenizer_config.json', TokenizerConfigSchema);

  const headSize = config.hidden_size / config.num_attention_heads;
  if (headSize % 2 !== 0) throw malformed(checkpoint, 'config.json', 'the heads do not divide the hidden size');

  const byId = new Map(Object.entries(model.vocab).map(([token, id]) => [id, token]));
  const types = new Int32Array(config.vocab_size).fill(TOKEN_TYPES.normal);
  for (const { id, content, special } of added) {
    byId.set(id, content);
    types[id] = special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined;
  }
  const tokens = Array.from(types, (_, id) => {
    const token = byId.get(id);
    if (token === undefined) throw malformed(checkpoint, 'tokenizer.json', `it has no token ${id}`);
    return token;
  });

  const architecture = config.model_type;
  const metadata = {
    'general.architecture': architecture,
    'general.name': checkpoint.repository,
    'general.file_type': FILE_TYPES[checkpoint.quantization],
    'general.quantization_version': 2,
    [`${architecture}.context_length`]: config.max_position_embeddings,
    [`${architecture}.embedding_length`]: config.hidden_size,
    [`${architecture}.feed_forward_length`]: config.intermediate_size,
    [`${architecture}.block_count`]: config.num_hidden_layers,
    [`${architecture}.attention.head_count`]: config.num_attention_heads,
    [`${architecture}.attention.head_count_kv`]: config.num_key_value_heads,
    [`${architecture}.attention.layer_norm_rms_epsilon`]: { float: config.rms_norm_eps },
    [`${architecture}.rope.freq_base`]: { float: config.rope_theta },
    [`${architecture}.rope.dimension_count`]: headSize,
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': checkpoint.preTokenizer,
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': model.merges.map((merge) => (typeof merge === 'string' ? merge : merge.join(' '))),
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template ?? (await readText(checkpoint, 'chat_template.jinja', watcher)),
  };
  return { metadata, headSize };
}

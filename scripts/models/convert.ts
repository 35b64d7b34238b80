// Makes a GGUF of a SmolLM2 model, for tests and measurements where the hub serves only safetensors. Needs only Node.
// Exits with 3 when the hub refuses, so that CI can tell "no weights to be had" from a fault.
import { existsSync, openSync, readFileSync, readSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../src/core/errors.ts';
import { download, hubUrl } from '../../src/llm/download.ts';
import { type Tensor, writeGguf } from './gguf.ts';

const NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

const [repository, output, type = 'q8_0'] = process.argv.slice(2);
if (!repository || !output || (type !== 'q8_0' && type !== 'q4_0')) {
  console.error('Usage: tsx scripts/models/convert.ts HuggingFaceTB/SmolLM2-135M-Instruct OUTPUT.gguf [q8_0|q4_0]');
  process.exit(2);
}
if (existsSync(output)) process.exit(0);

const folder = join(dirname(output), 'safetensors', repository);
try {
  for (const file of ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors']) {
    await download({ name: file, url: hubUrl(repository, 'main', file), path: join(folder, file) }, {});
  }
} catch (error) {
  console.error(`*** NO REAL WEIGHTS: the hub did not give ${repository}. ${messageOf(error)} ***`);
  process.exit(3);
}

const [config, tokenizer, chat] = ['config', 'tokenizer', 'tokenizer_config'].map((name) =>
  JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')),
);
const headSize = config.hidden_size / config.num_attention_heads;

const weights = openSync(join(folder, 'model.safetensors'), 'r');
function read(start: number, end: number): Buffer {
  const data = Buffer.alloc(end - start);
  readSync(weights, data, 0, data.length, start);
  return data;
}
const dataStart = 8 + Number(read(0, 8).readBigUInt64LE());
const index: Record<string, { shape: number[]; data_offsets: [number, number] }> = JSON.parse(
  read(8, dataStart).toString(),
);
delete index.__metadata__;

/** llama.cpp rotates neighbouring rows of a head, where the checkpoint pairs the head's two halves. */
function unrotatedRow(row: number): number {
  const inHead = row % headSize;
  return row - inHead + (inHead >> 1) + (inHead & 1 ? headSize / 2 : 0);
}

const tensors = Object.entries(index).map(([source, { shape, data_offsets: offsets }]): Tensor => {
  const layer = /layers\.(\d+)/.exec(source)?.[1];
  const part = NAMES[source.split('.').at(-2) ?? ''];
  const width = shape.at(-1) ?? 0;
  return {
    name: `${layer ? `blk.${layer}.` : ''}${part}.weight`,
    shape: shape.toReversed(),
    type: shape.length === 1 ? 'f32' : layer ? type : 'q8_0',
    values() {
      // A bfloat16 is the upper half of a float32.
      const halves = new Uint16Array(read(dataStart + offsets[0], dataStart + offsets[1]).buffer);
      const bits = new Uint32Array(halves.length);
      for (let row = 0; row * width < bits.length; row++) {
        const from = (part === 'attn_q' || part === 'attn_k' ? unrotatedRow(row) : row) * width;
        for (let i = 0; i < width; i++) bits[row * width + i] = (halves[from + i] ?? 0) << 16;
      }
      return new Float32Array(bits.buffer);
    },
  };
});

const vocabulary: Record<string, number> = tokenizer.model.vocab;
const tokens = Object.keys(vocabulary).sort((a, b) => (vocabulary[a] ?? 0) - (vocabulary[b] ?? 0));
const control = new Set(tokenizer.added_tokens.map((token: { content: string }) => token.content));

writeGguf(
  `${output}.part`,
  {
    'general.architecture': 'llama',
    'general.name': repository,
    'llama.context_length': config.max_position_embeddings,
    'llama.embedding_length': config.hidden_size,
    'llama.feed_forward_length': config.intermediate_size,
    'llama.block_count': config.num_hidden_layers,
    'llama.attention.head_count': config.num_attention_heads,
    'llama.attention.head_count_kv': config.num_key_value_heads,
    'llama.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'llama.rope.freq_base': { float: config.rope_theta },
    'llama.rope.dimension_count': headSize,
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': Int32Array.from(tokens, (token) => (control.has(token) ? 3 : 1)),
    'tokenizer.ggml.merges': tokenizer.model.merges,
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': chat.chat_template,
  },
  tensors,
);
renameSync(`${output}.part`, output);

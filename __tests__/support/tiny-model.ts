import { writeFileSync } from 'node:fs';
import { type TensorInfo, aligned, ggufHeader, valueCount } from '../../src/llm/convert/gguf.ts';

export interface TinyOptions {
  /** What it answers to every question. Without it the weights are random, and the answer depends on the prompt. */
  answer?: 'yes' | 'no' | 'neither';
  seed?: number;
  /** `mamba` is recurrent and `qwen35` a hybrid: neither can forget a token. */
  architecture?: keyof typeof ARCHITECTURES;
  template?: string;
  preTokenizer?: string;
}

const WIDTH = 64;
export const TEMPLATE =
  "{% for message in messages %}<|im_start|>{{ message.role + '\n' + message.content }}<|im_end|>\n{% endfor %}" +
  '{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}';

const square = (...names: string[]) => Object.fromEntries(names.map((name) => [`${name}.weight`, [WIDTH, WIDTH]]));
const FEED_FORWARD = square('ffn_gate', 'ffn_up', 'ffn_down');

const ATTENTION = {
  sizes: { feed_forward_length: WIDTH, 'attention.head_count': 2 },
  layers: [{ 'ffn_norm.weight': [WIDTH], ...square('attn_q', 'attn_k', 'attn_v', 'attn_output'), ...FEED_FORWARD }],
};

const HEAD = WIDTH / 2;
const HYBRID = {
  sizes: {
    feed_forward_length: WIDTH,
    'attention.head_count': 2,
    'rope.dimension_count': 8,
    'rope.dimension_sections': Int32Array.of(2, 1, 1, 0),
    full_attention_interval: 2,
    'ssm.conv_kernel': 4,
    'ssm.inner_size': WIDTH,
    'ssm.state_size': HEAD,
    'ssm.time_step_rank': 2,
    'ssm.group_count': 1,
  },
  layers: [
    {
      'attn_qkv.weight': [WIDTH, 2 * HEAD + WIDTH],
      'ssm_conv1d.weight': [4, 2 * HEAD + WIDTH],
      'ssm_dt.bias': [2],
      ssm_a: [2],
      'ssm_alpha.weight': [WIDTH, 2],
      'ssm_beta.weight': [WIDTH, 2],
      'ssm_norm.weight': [HEAD],
      ...square('attn_gate', 'ssm_out'),
    },
    {
      'attn_q.weight': [WIDTH, 2 * WIDTH],
      'attn_q_norm.weight': [HEAD],
      'attn_k_norm.weight': [HEAD],
      ...square('attn_k', 'attn_v', 'attn_output'),
    },
  ].map((layer) => ({ ...layer, 'post_attention_norm.weight': [WIDTH], ...FEED_FORWARD })),
};

const INNER = 2 * WIDTH;
const STATE_SPACE = {
  sizes: {
    feed_forward_length: 0,
    'attention.head_count': 0,
    'ssm.conv_kernel': 4,
    'ssm.inner_size': INNER,
    'ssm.state_size': 16,
    'ssm.time_step_rank': 4,
  },
  layers: [
    {
      'ssm_in.weight': [WIDTH, 2 * INNER],
      'ssm_conv1d.weight': [4, INNER],
      'ssm_conv1d.bias': [INNER],
      'ssm_x.weight': [INNER, 36],
      'ssm_dt.weight': [4, INNER],
      'ssm_dt.bias': [INNER],
      ssm_a: [16, INNER],
      ssm_d: [INNER],
      'ssm_out.weight': [INNER, WIDTH],
    },
  ],
};

const ARCHITECTURES = { llama: ATTENTION, mamba: STATE_SPACE, qwen35: HYBRID };

/** A character for each byte, as a byte-level tokenizer spells them. */
export function byteTokens(): string[] {
  let shifted = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : shifted++));
}

/** Writes a GGUF of 300 kB that the real engine can run. It shows nothing about quality. Most tokens are one byte. */
export function writeTinyModel(path: string, options: TinyOptions = {}): string {
  const { answer, seed = 1, architecture = 'llama', template = TEMPLATE, preTokenizer = 'smollm' } = options;
  const bytes = byteTokens();
  const tokens = [...bytes, 'ĠĠ', '<|im_start|>', '<|im_end|>', '</think>', 'Ye', 'Yes', 'No'];

  let state = seed;
  const random = () => ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) / 2;
  const tensors: (TensorInfo & { data: Buffer })[] = [];
  const add = (name: string, shape: number[], value: (row: number, column: number) => number) => {
    const width = shape[0]!;
    const values = Float32Array.from({ length: valueCount(shape) }, (_, i) => value(Math.floor(i / width), i % width));
    const data = Buffer.concat([Buffer.from(values.buffer)], aligned(values.byteLength));
    tensors.push({ name, shape, type: 'f32', data });
  };

  if (answer) {
    // The layers do nothing, and these are the logits after any token. It writes only that word.
    const logits: Record<string, number> = { [{ yes: 'Yes', no: 'No', neither: 'x' }[answer]]: 12, '"': 2, '}': 1 };
    logits[answer === 'neither' ? 'Yes' : 'x'] = -2;
    add('token_embd.weight', [WIDTH, tokens.length], () => 1);
    add('output.weight', [WIDTH, tokens.length], (row) => (logits[tokens[row]!] ?? -1) / WIDTH);
  } else {
    // The first column is the same for every token, and makes Yes and No likely.
    const isVerdict = (row: number) => ['Yes', 'No'].includes(tokens[row]!);
    add('token_embd.weight', [WIDTH, tokens.length], (_, column) => (column === 0 ? 4 : random()));
    add('output.weight', [WIDTH, tokens.length], (row, column) => (column === 0 ? Number(isVerdict(row)) : random()));
  }
  add('output_norm.weight', [WIDTH], () => 1);
  const { sizes, layers } = ARCHITECTURES[architecture];
  for (const [index, layer] of layers.entries()) {
    add(`blk.${index}.attn_norm.weight`, [WIDTH], () => 1);
    for (const [name, shape] of Object.entries(layer)) {
      add(`blk.${index}.${name}`, shape, name === 'ssm_a' ? () => -0.1 : answer ? () => 0 : random);
    }
  }

  const settings = {
    context_length: 8192,
    embedding_length: WIDTH,
    block_count: layers.length,
    'attention.layer_norm_rms_epsilon': { float: 1e-5 },
    ...sizes,
  };
  const metadata = {
    'general.architecture': architecture,
    ...Object.fromEntries(Object.entries(settings).map(([key, value]) => [`${architecture}.${key}`, value])),
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': preTokenizer,
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': Int32Array.from([...bytes.map(() => 1), 1, 3, 3, 4, 1, 1, 1]),
    'tokenizer.ggml.merges': ['Ġ Ġ', 'Y e', 'Ye s', 'N o'],
    'tokenizer.ggml.bos_token_id': 257,
    'tokenizer.ggml.eos_token_id': 258,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template,
  };
  writeFileSync(path, Buffer.concat([ggufHeader(metadata, tensors), ...tensors.map(({ data }) => data)]));
  return path;
}

import { type Tensor, writeGguf } from '../../scripts/models/gguf.ts';

export interface TinyOptions {
  /** What it answers to every question. Without it the weights are random, and the answer depends on the prompt. */
  answer?: 'yes' | 'no';
  seed?: number;
  /** A state-space model, which like a hybrid one cannot forget a token. */
  recurrent?: boolean;
}

const WIDTH = 64;
const TEMPLATE =
  "{% for message in messages %}<|im_start|>{{ message.role + '\n' + message.content }}<|im_end|>\n{% endfor %}" +
  '{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}';

const ATTENTION = {
  sizes: { feed_forward_length: WIDTH, 'attention.head_count': 2 },
  shapes: {
    'ffn_norm.weight': [WIDTH],
    ...Object.fromEntries(
      ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) => [
        `${name}.weight`,
        [WIDTH, WIDTH],
      ]),
    ),
  },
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
  shapes: {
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
};

/** Writes a GGUF of 300 kB that the real engine can run. It shows nothing about quality. Most tokens are one byte. */
export function writeTinyModel(path: string, { answer, seed = 1, recurrent }: TinyOptions = {}): string {
  let shifted = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : shifted++));
  const tokens = [...bytes, 'ĠĠ', '<|im_start|>', '<|im_end|>', '</think>', 'Ye', 'Yes', 'No'];

  let state = seed;
  const random = () => ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) / 2;
  const tensor = (name: string, shape: number[], value: (row: number) => number): Tensor => ({
    name,
    shape,
    type: 'f32',
    values: () =>
      Float32Array.from({ length: shape[0]! * (shape[1] ?? 1) }, (_, i) => value(Math.floor(i / shape[0]!))),
  });

  // With a fixed answer the layers do nothing, and these are the logits after any token. It writes only that word.
  const logits: Record<string, number> = { [answer === 'yes' ? 'Yes' : 'No']: 12, '"': 2, '}': 1 };
  const layer = answer ? () => 0 : random;
  const architecture = recurrent ? 'mamba' : 'llama';
  const sizes = {
    context_length: 8192,
    embedding_length: WIDTH,
    block_count: 1,
    'attention.layer_norm_rms_epsilon': { float: 1e-5 },
    ...(recurrent ? STATE_SPACE : ATTENTION).sizes,
  };
  writeGguf(
    path,
    {
      'general.architecture': architecture,
      ...Object.fromEntries(Object.entries(sizes).map(([key, value]) => [`${architecture}.${key}`, value])),
      'tokenizer.ggml.model': 'gpt2',
      'tokenizer.ggml.pre': 'smollm',
      'tokenizer.ggml.tokens': tokens,
      'tokenizer.ggml.token_type': Int32Array.from([...bytes.map(() => 1), 1, 3, 3, 4, 1, 1, 1]),
      'tokenizer.ggml.merges': ['Ġ Ġ', 'Y e', 'Ye s', 'N o'],
      'tokenizer.ggml.bos_token_id': 257,
      'tokenizer.ggml.eos_token_id': 258,
      'tokenizer.ggml.add_bos_token': false,
      'tokenizer.chat_template': TEMPLATE,
    },
    [
      tensor('token_embd.weight', [WIDTH, tokens.length], answer ? () => 1 : random),
      tensor('output.weight', [WIDTH, tokens.length], answer ? (row) => (logits[tokens[row]!] ?? -1) / WIDTH : random),
      tensor('output_norm.weight', [WIDTH], () => 1),
      tensor('blk.0.attn_norm.weight', [WIDTH], () => 1),
      ...Object.entries((recurrent ? STATE_SPACE : ATTENTION).shapes).map(([name, shape]) =>
        tensor(`blk.0.${name}`, shape, name === 'ssm_a' ? () => -0.1 : layer),
      ),
    ],
  );
  return path;
}

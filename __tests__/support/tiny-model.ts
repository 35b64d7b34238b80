import { type Tensor, writeGguf } from '../../scripts/models/gguf.ts';

export interface TinyOptions {
  /** What it answers to every question. Without it the weights are random, and the answer depends on the prompt. */
  answer?: 'yes' | 'no';
  seed?: number;
  contextLength?: number;
}

const WIDTH = 64;
const TEMPLATE =
  "{% for message in messages %}<|im_start|>{{ message.role + '\n' + message.content }}<|im_end|>\n{% endfor %}" +
  '{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}';

/** Writes a GGUF of 300 kB that the real engine can run. It shows nothing about quality. Most tokens are one byte. */
export function writeTinyModel(path: string, { answer, seed = 1, contextLength = 8192 }: TinyOptions = {}): string {
  let shifted = 256;
  const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : shifted++));
  const tokens = [...bytes, 'ĠĠ', '<|im_start|>', '<|im_end|>', '</think>', 'Ye', 'Yes', 'No'];

  let state = seed;
  const random = () => ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) / 2;
  const tensor = (name: string, rows: number, value: (row: number, column: number) => number): Tensor => ({
    name: `${name}.weight`,
    shape: rows === 1 ? [WIDTH] : [WIDTH, rows],
    type: 'f32',
    values: () => Float32Array.from({ length: rows * WIDTH }, (_, i) => value(Math.floor(i / WIDTH), i % WIDTH)),
  });

  // With a fixed answer the layers do nothing, and these are the logits after any token. It writes only that word.
  const logits: Record<string, number> = { [answer === 'yes' ? 'Yes' : 'No']: 12, '"': 2, '}': 1 };
  const layer = answer ? () => 0 : random;
  writeGguf(
    path,
    {
      'general.architecture': 'llama',
      'llama.context_length': contextLength,
      'llama.embedding_length': WIDTH,
      'llama.feed_forward_length': WIDTH,
      'llama.block_count': 1,
      'llama.attention.head_count': 2,
      'llama.attention.layer_norm_rms_epsilon': { float: 1e-5 },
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
      tensor('token_embd', tokens.length, answer ? () => 1 : random),
      tensor('output', tokens.length, answer ? (row) => (logits[tokens[row]!] ?? -1) / WIDTH : random),
      ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => tensor(name, 1, () => 1)),
      ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) =>
        tensor(`blk.0.${name}`, WIDTH, layer),
      ),
    ],
  );
  return path;
}

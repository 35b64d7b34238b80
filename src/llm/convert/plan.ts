import type { Watcher } from '../watcher.ts';
import { type Checkpoint, type SourceTensor, malformed, readIndex } from './checkpoint.ts';
import { type TensorInfo, aligned, ggufHeader } from './gguf.ts';
import { readMetadata } from './metadata.ts';
import { BLOCK, type TensorType, encodedBytes } from './quantize.ts';

/** Some rows of one tensor: what is converted at a time, and where an interrupted conversion starts again. */
export interface Piece {
  file: string;
  start: number;
  end: number;
  type: TensorType;
  rowLength: number;
  /** Present for the tensors whose rows are reordered within each head. */
  headSize?: number;
  /** Its place in the GGUF file, with any padding. */
  outputStart: number;
  outputEnd: number;
}

/** The whole GGUF file. The tensors keep the checkpoint's order, so each shard is read once from start to end. */
export interface Plan {
  header: Buffer;
  pieces: Piece[];
  bytes: number;
}

const PIECE_VALUES = 1 << 20;

const TENSOR_NAME = /^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/;
const GGUF_NAMES = new Map(
  Object.entries({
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
  }),
);

export async function planConversion(checkpoint: Checkpoint, watcher: Watcher): Promise<Plan> {
  const sources: SourceTensor[] = [];
  for (const shard of checkpoint.shards) sources.push(...(await readIndex(checkpoint, shard, watcher)));
  const { metadata, headSize } = await readMetadata(checkpoint, watcher);
  const tensors = sources.map((source) => ({ source, ...tensorOf(source, checkpoint) }));
  const header = ggufHeader(metadata, tensors);

  const pieces: Piece[] = [];
  let bytes = header.length;
  for (const { source, name, shape, type } of tensors) {
    const [rowLength = 0, rows = 1] = shape;
    const rotary = /\.attn_[qk]\./.test(name);
    if (rotary && rows % headSize !== 0) {
      throw malformed(checkpoint, source.file, `the tensor ${source.name} does not hold whole heads`);
    }
    const step = 2 * rowLength * headSize * Math.ceil(PIECE_VALUES / (rowLength * headSize));
    for (let start = source.start; start < source.end; start += step) {
      const end = Math.min(start + step, source.end);
      const outputStart = bytes;
      bytes += encodedBytes((end - start) / 2, type);
      if (end === source.end) bytes = aligned(bytes);
      const order = rotary && { headSize };
      pieces.push({ file: source.file, start, end, type, rowLength, ...order, outputStart, outputEnd: bytes });
    }
  }
  return { header, pieces, bytes };
}

function tensorOf({ name, shape, file }: SourceTensor, checkpoint: Checkpoint): TensorInfo {
  const [, layer, part = ''] = TENSOR_NAME.exec(name) ?? [];
  if (!GGUF_NAMES.has(part)) throw malformed(checkpoint, file, `the tensor ${name} is not one that this model has`);
  if (shape.length > 2 || shape.includes(0) || (shape.at(-1) ?? 1) % BLOCK !== 0) {
    throw malformed(checkpoint, file, `the tensor ${name} has the shape [${shape.join(', ')}]`);
  }
  return {
    name: `${layer ? `blk.${layer}.` : ''}${GGUF_NAMES.get(part)}.weight`,
    shape: shape.toReversed(),
    type: shape.length === 1 ? 'f32' : layer ? checkpoint.quantization : 'q8_0',
  };
}

import { appendFile, truncate, writeFile } from 'node:fs/promises';
import { ReviewError } from '../../core/errors.ts';
import { type StoredFile, progressReporter, sizeText, storeFile } from '../download.ts';
import type { Watcher } from '../watcher.ts';
import { readRange } from '../hub.ts';
import { type Checkpoint, malformed, rangeOf } from './checkpoint.ts';
import { type Piece, type Plan, planConversion } from './plan.ts';
import { encode } from './quantize.ts';

/** Quantizes a checkpoint as it arrives, so that only the result is ever on the disk. */
export function convert(file: StoredFile, checkpoint: Checkpoint, watcher: Watcher): Promise<void> {
  return storeFile(file, watcher, async (part, have) => {
    const plan = await planConversion(checkpoint, watcher);
    if (plan.bytes !== file.bytes) {
      throw new ReviewError(
        `The files of ${checkpoint.repository} are not the pinned ones: they would make ${plan.bytes} bytes, and not ${file.bytes}.`,
        'Check HF_ENDPOINT and any proxy, or choose another model.',
      );
    }
    await writeRest(file.name, checkpoint, plan, { part, have }, watcher);
  });
}

/** Completes the file at `part`, whose first `have` bytes are written. */
export async function writeRest(
  name: string,
  checkpoint: Checkpoint,
  { header, pieces }: Plan,
  { part, have }: { part: string; have: number },
  watcher: Watcher,
): Promise<void> {
  const missing = pieces.filter(({ outputEnd }) => outputEnd > have);
  if (have < header.length) await writeFile(part, header);
  else if (missing[0]) await truncate(part, missing[0].outputStart);

  const total = sourceBytes(pieces);
  let done = total - sourceBytes(missing);
  const report = progressReporter(`Downloading and quantizing ${name} (${sizeText(total)})`, total, watcher);
  for (const { file } of checkpoint.shards) {
    const inShard = missing.filter((piece) => piece.file === file);
    for await (const [piece, data] of readPieces(checkpoint, inShard, watcher)) {
      const encoded = encode(valuesOf(data, piece), piece.type);
      await appendFile(part, Buffer.concat([encoded], piece.outputEnd - piece.outputStart));
      report((done += data.byteLength));
    }
  }
}

function sourceBytes(pieces: Piece[]): number {
  return pieces.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** Reads neighbouring pieces of one shard with one request. */
async function* readPieces(
  checkpoint: Checkpoint,
  pieces: Piece[],
  watcher: Watcher,
): AsyncGenerator<[Piece, Uint16Array]> {
  const [first] = pieces;
  if (!first) return;
  const chunks = readRange(rangeOf(checkpoint, first.file, first.start, pieces.at(-1)?.end), watcher);
  let rest: Uint8Array = new Uint8Array();
  try {
    for (const piece of pieces) {
      const data = new Uint8Array(piece.end - piece.start);
      for (let filled = 0; filled < data.length;) {
        if (rest.length === 0) {
          const next = await chunks.next();
          if (next.done) throw malformed(checkpoint, piece.file, 'it ends before its tensors do');
          rest = next.value;
        }
        const taken = rest.subarray(0, data.length - filled);
        data.set(taken, filled);
        filled += taken.length;
        rest = rest.subarray(taken.length);
      }
      yield [piece, new Uint16Array(data.buffer)];
    }
  } finally {
    await chunks.return(undefined);
  }
}

/** A bfloat16 is the upper half of a float32. */
function valuesOf(halves: Uint16Array, { rowLength, headSize }: Piece): Float32Array {
  const bits = new Int32Array(halves.length);
  for (let row = 0; row * rowLength < halves.length; row++) {
    const from = (headSize ? sourceRow(row, headSize) : row) * rowLength;
    const to = row * rowLength;
    for (let i = 0; i < rowLength; i++) bits[to + i] = (halves[from + i] as number) << 16;
  }
  return new Float32Array(bits.buffer);
}

/** llama.cpp rotates neighbouring rows of a head, where the checkpoint pairs the head's two halves. */
function sourceRow(row: number, headSize: number): number {
  const inHead = row % headSize;
  return row - inHead + (inHead >> 1) + (inHead & 1 ? headSize >> 1 : 0);
}

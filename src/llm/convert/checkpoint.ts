import { buffer } from 'node:stream/consumers';
import * as v from 'valibot';
import { ReviewError } from '../../core/errors.ts';
import type { Conversion } from '../catalogue.ts';
import type { Watcher } from '../watcher.ts';
import { type ByteRange, hubUrl, readRange } from '../hub.ts';
import { valueCount } from './gguf.ts';

/** A model as its publisher saved it on the hub. */
export interface Checkpoint extends Conversion {
  repository: string;
  revision: string;
}

/** A tensor of bfloat16 values, and its place in a shard. */
export interface SourceTensor {
  name: string;
  /** The number of rows first. */
  shape: number[];
  file: string;
  start: number;
  end: number;
}

const LARGEST_INDEX = 10e6;
const LARGEST_TEXT = 100e6;

const Size = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const IndexSchema = v.pipe(
  v.record(v.string(), v.unknown()),
  v.transform((index) => Object.fromEntries(Object.entries(index).filter(([name]) => name !== '__metadata__'))),
  v.record(v.string(), v.object({ dtype: v.string(), shape: v.array(Size), data_offsets: v.tuple([Size, Size]) })),
);

export function malformed({ repository }: Checkpoint, file: string, fault: string): ReviewError {
  return new ReviewError(
    `${file} of ${repository} is malformed: ${fault}.`,
    'Check HF_ENDPOINT and any proxy, or choose another model.',
  );
}

export function rangeOf({ repository, revision }: Checkpoint, file: string, start: number, end?: number): ByteRange {
  return { name: file, url: hubUrl(repository, revision, file), start, end };
}

export async function readText(checkpoint: Checkpoint, file: string, watcher: Watcher): Promise<string> {
  return (await buffer(readRange(rangeOf(checkpoint, file, 0, LARGEST_TEXT), watcher))).toString();
}

export function parseJson<T>(
  checkpoint: Checkpoint,
  file: string,
  text: string,
  schema: v.GenericSchema<unknown, T>,
): T {
  try {
    return v.parse(schema, JSON.parse(text));
  } catch (error) {
    if (!v.isValiError(error)) throw malformed(checkpoint, file, 'it does not hold the JSON that it should');
    throw malformed(
      checkpoint,
      file,
      `${v.getDotPath(error.issues[0])?.slice(0, 100) ?? 'its JSON'} is missing or wrong`,
    );
  }
}

/** A shard's tensors in the order of their data. A safetensors file is a length, an index in JSON, and the data. */
export async function readIndex(
  checkpoint: Checkpoint,
  { file, bytes }: Conversion['shards'][number],
  watcher: Watcher,
): Promise<SourceTensor[]> {
  const fail = (fault: string): ReviewError => malformed(checkpoint, file, fault);
  const read = async (start: number, end: number): Promise<Buffer> => {
    const data = await buffer(readRange(rangeOf(checkpoint, file, start, end), watcher));
    if (data.length < end - start) throw fail('it ends before its safetensors header does');
    return data;
  };
  const length = Number((await read(0, 8)).readBigUInt64LE());
  if (length > LARGEST_INDEX) throw fail('it does not start with a safetensors header');
  const index = parseJson(checkpoint, file, (await read(8, 8 + length)).toString(), IndexSchema);

  let position = 8 + length;
  const entries = Object.entries(index).sort(([, a], [, b]) => a.data_offsets[0] - b.data_offsets[0]);
  const tensors = entries.map(([name, { dtype, shape, data_offsets: offsets }]) => {
    const [start, end] = [8 + length + offsets[0], 8 + length + offsets[1]];
    if (dtype !== 'BF16') throw fail(`the tensor ${name} is ${dtype}, and not BF16`);
    if (end - start !== 2 * valueCount(shape)) throw fail(`the size of the tensor ${name} does not match its shape`);
    if (start !== position) throw fail(`the tensor ${name} does not start where the one before it ends`);
    position = end;
    return { name, shape, file, start, end };
  });
  if (position !== bytes) throw fail(`its header describes ${position} bytes, and it should have ${bytes}`);
  return tensors;
}

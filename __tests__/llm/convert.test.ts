import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { HubFile } from '../../src/llm/catalogue.ts';
import { writeRest } from '../../src/llm/convert/convert.ts';
import { planConversion } from '../../src/llm/convert/plan.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { StoredWeights } from '../../src/llm/weights.ts';
import { damaged } from '../support/damage.ts';
import { listen, sha256 } from '../support/model-servers.ts';
import { folderCache, isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { TEMPLATE, byteTokens } from '../support/tiny-model.ts';

isolateModels();
const WIDTH = 64;
const TOKENS = [...byteTokens(), 'ĠĠ', 'constructor'];
const LAYER = ['q', 'k', 'v', 'o'].map((name) => `self_attn.${name}_proj`);
const SHAPES: Record<string, number[]>[] = [
  { 'model.embed_tokens.weight': [TOKENS.length + 3, WIDTH], 'model.norm.weight': [WIDTH] },
  Object.fromEntries(
    [
      ...[...LAYER, 'mlp.gate_proj', 'mlp.up_proj', 'mlp.down_proj'].map((name) => [name, [WIDTH, WIDTH]]),
      ...['input_layernorm', 'post_attention_layernorm'].map((name) => [name, [WIDTH]]),
    ].map(([name, shape]) => [`model.layers.0.${name}.weight`, shape]),
  ),
];

/** Each row of the queries holds its own number, and all else is noise. */
function safetensors(shapes: Record<string, number[]>, edit = (index: any) => index) {
  let [offset, state] = [0, 1];
  const index: Record<string, object> = { __metadata__: { format: 'pt' } };
  const data = Object.entries(shapes).map(([name, shape]) => {
    const values = Float32Array.from({ length: shape[0]! * (shape[1] ?? 1) }, (_, i) =>
      name.includes('q_proj') ? Math.floor(i / WIDTH) / 64 : (state = (state * 48271) % 2147483647) / 2 ** 31 - 0.5,
    );
    index[name] = { dtype: 'BF16', shape, data_offsets: [offset, (offset += 2 * values.length)] };
    return Buffer.from(Uint16Array.from(new Uint32Array(values.buffer), (bits) => bits >>> 16).buffer);
  });
  const header = Buffer.from(JSON.stringify(edit(index)).padEnd(2000));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...data]);
}

async function setUp() {
  const json = (value: object) => Buffer.from(JSON.stringify(value));
  const added = ['<|im_start|>', '<|im_end|>', '</think>'];
  const files: Record<string, Buffer> = {
    'one.safetensors': safetensors(SHAPES[0]!),
    'two.safetensors': safetensors(SHAPES[1]!),
    'config.json': json({
      model_type: 'smollm3',
      vocab_size: TOKENS.length + added.length,
      max_position_embeddings: 1024,
      hidden_size: WIDTH,
      intermediate_size: WIDTH,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      num_key_value_heads: 2,
      rms_norm_eps: 1e-6,
      rope_theta: 10_000,
      bos_token_id: 258,
      eos_token_id: 259,
    }),
    'tokenizer.json': json({
      added_tokens: added.map((content, i) => ({ id: TOKENS.length + i, content, special: i < 2 })),
      model: { vocab: Object.fromEntries(TOKENS.map((token, id) => [token, id])), merges: [['Ġ', 'Ġ']] },
    }),
    'tokenizer_config.json': json({}),
    'chat_template.jinja': Buffer.from(TEMPLATE),
  };
  const hub = { files, ranges: true, mostBytes: Infinity, sent: 0 };
  process.env.HF_ENDPOINT = await listen(({ url, headers }, response) => {
    const name = url!.split('/').at(-1)!;
    const [, first = 0, last = Infinity] = (hub.ranges && /(\d+)-(\d+)/.exec(headers.range ?? '')) || [];
    const body = files[name]!.subarray(Number(first), Number(last) + 1);
    if (body.length === 0) return void response.writeHead(416).end();
    response.writeHead(hub.ranges ? 206 : 200, { 'content-length': body.length });
    if (name.endsWith('.safetensors')) hub.sent += body.length;
    if (body.length <= hub.mostBytes) response.end(body);
    else response.write(body.subarray(0, hub.mostBytes), () => setTimeout(() => response.destroy(), 50));
  });

  const shards = ['one.safetensors', 'two.safetensors'].map((file) => ({ file, bytes: files[file]!.length }));
  const conversion = { shards, quantization: 'q4_0' as const, preTokenizer: 'llama-bpe' };
  const checkpoint = { repository: 'team/tiny', revision: 'main', ...conversion };
  const plan = await planConversion(checkpoint, {});
  const part = join(scratchFolder(), 'tiny.gguf');
  await writeRest('tiny', checkpoint, plan, { part, have: 0 }, {});
  const whole = readFileSync(part);
  const file: HubFile = { ...checkpoint, file: 'tiny.gguf', sha256: sha256(whole), bytes: whole.length, conversion };
  hub.sent = 0;
  return { hub, plan, whole, file, weights: new StoredWeights('tiny', file) };
}

test('the result has not changed, so the hashes in the catalogue still hold', async () => {
  expect((await setUp()).file.sha256).toBe('9b5cef7f5ddf6ae30726ada6c14aec72937a712a848b319345cbb0a818929b98');
});

test('a converted model shows progress, leaves one file, is cached, and runs', async () => {
  const { hub, file, weights } = await setUp();
  const [cache, shares] = [folderCache(), [] as number[]];
  const progress = (_: string, done?: number, total?: number) => shares.push(done! / total!);
  await new LocalModel({ name: 'tiny', hub: file }, { cache }, { progress }).fetch();
  expect([shares.length > 5, shares.at(-1), readdirSync(dirname(weights.path))]).toEqual([true, 1, ['tiny.gguf']]);

  process.env.OCR_MODEL_PATH = scratchFolder();
  hub.sent = 0;
  const model = new LocalModel({ name: 'tiny', hub: file }, { cache }, {});
  await model.fetch();
  const { engines, release } = await model.open({ jobs: 1, contextTokens: 256, idleTimeoutMs: 60_000 });
  const shape = {
    type: 'object' as const,
    properties: { a: { enum: [7] } },
    required: ['a'],
    additionalProperties: false as const,
  };
  const query = { material: '', question: '?', write: { maxTokens: 50, shape } };
  const { text } = await engines[0]!.ask(query, () => {}, new AbortController().signal).finally(release);
  expect([JSON.parse(text), hub.sent]).toEqual([{ a: 7 }, 0]);
});

test("the rows of each head's two halves are interleaved", async () => {
  const { plan, whole } = await setUp();
  const { outputStart } = plan.pieces.find(({ headSize }) => headSize)!;
  // A row's first scale is its number over -512, as a 16-bit float.
  const rows = [1, 2, 3, 31, 32, 33].map((row) => {
    const half = whole.readUInt16LE(outputStart + row * 36);
    return (1024 + (half & 1023)) * 2 ** (((half >> 10) & 31) - 25) * 512;
  });
  expect(rows).toEqual([16, 1, 17, 31, 32, 48]);
});

test.each([0.01, 0.3, 0.9, 1])('a conversion that stopped at %d of the file goes on from there', async (share) => {
  const { hub, whole, file, weights } = await setUp();
  mkdirSync(dirname(weights.path), { recursive: true });
  writeFileSync(`${weights.path}.part`, whole.subarray(0, Math.floor(share * whole.length)));
  await weights.fetch();
  expect(readFileSync(weights.path).equals(whole)).toBe(true);
  if (share > 0.5) expect(hub.sent).toBeLessThan(file.conversion!.shards[1]!.bytes / 2);
});

test.each([
  ['ignores ranges', { ranges: false }],
  ['keeps breaking the connection', { mostBytes: 20_001 }],
])('a hub that %s gives the same file', async (_, behaviour) => {
  const { hub, whole, weights } = await setUp();
  Object.assign(hub, behaviour);
  await weights.fetch();
  expect(readFileSync(weights.path).equals(whole)).toBe(true);
});

const NORM = 'model.norm.weight';
const withNorm = (change: object) => () =>
  safetensors(SHAPES[0]!, (all) => ({ ...all, [NORM]: { ...all[NORM], ...change } }));

test.each<[string, (sound: Buffer) => Buffer, RegExp]>([
  ['one.safetensors', () => Buffer.alloc(0), /ends before its safetensors header/],
  ['one.safetensors', () => Buffer.from('<html>Sign in</html>'), /does not start with a safetensors header/],
  ['one.safetensors', (sound) => sound.subarray(0, 100), /ends before its safetensors header/],
  ['one.safetensors', (sound) => sound.fill(0, 20, 30), /does not hold the JSON/],
  ['one.safetensors', (sound) => sound.subarray(0, 9000), /ends before its tensors/],
  ['one.safetensors', withNorm({ dtype: 'F16' }), /model.norm.weight is F16/],
  ['one.safetensors', withNorm({ shape: [1e9, 1e9] }), /does not match its shape/],
  ['one.safetensors', withNorm({ shape: [-64] }), /model.norm.weight.shape.0 is missing or wrong/],
  ['one.safetensors', withNorm({ shape: [4, 16] }), /has the shape \[4, 16\]/],
  ['one.safetensors', withNorm({ data_offsets: [1e9, 1e9 + 128] }), /does not start where/],
  ['one.safetensors', () => safetensors({ [NORM]: [WIDTH] }), /describes 2136 bytes/],
  [
    'one.safetensors',
    () => safetensors(SHAPES[0]!, ({ [NORM]: odd, ...all }) => ({ ...all, odd })),
    /tensor odd is not/,
  ],
  ['config.json', () => Buffer.from('{}'), /model_type is missing/],
])('a malformed %s is named, with its fault (%#)', async (name, damage, fault) => {
  const { hub, weights } = await setUp();
  hub.files[name] = damage(hub.files[name]!);
  await expect(weights.fetch()).rejects.toThrow(new RegExp(`${name} of team/tiny is malformed: .*${fault.source}`));
  expect(existsSync(weights.path)).toBe(false);
});

test('other weights under the same name are refused, and deleted', async () => {
  const { hub, weights } = await setUp();
  hub.files['two.safetensors']!.fill(1, 5000, 5100);
  await expect(weights.fetch()).rejects.toThrow(/corrupt/);
  expect(readdirSync(dirname(weights.path))).toEqual([]);
});

test('another chat template is refused before any tensor is fetched', async () => {
  const { hub, weights } = await setUp();
  hub.files['chat_template.jinja'] = Buffer.from('other');
  await expect(weights.fetch()).rejects.toThrow(/not the pinned ones/);
  expect(hub.sent).toBeLessThan(5000);
});

test('a damaged index or configuration gives a plan, or an error that names its file', async () => {
  const { hub, file } = await setUp();
  const sound = { ...hub.files };
  const index = JSON.parse(sound['one.safetensors']!.subarray(8, 2008).toString());
  const edits = fc.oneof(
    damaged(index).map((it) => ({ 'one.safetensors': safetensors(SHAPES[0]!, () => it) })),
    damaged(JSON.parse(sound['config.json']!.toString())).map((it) => ({
      'config.json': Buffer.from(JSON.stringify(it)),
    })),
  );
  await fc.assert(
    fc.asyncProperty(edits, async (edit) => {
      Object.assign(hub.files, sound, edit);
      const outcome = await planConversion({ ...file, ...file.conversion! }, {}).catch((error) => error);
      if (outcome.pieces) expect(outcome.bytes).toBeLessThan(2 * file.bytes);
      else expect(outcome.message).toMatch(/^\w+\.\w+ of team\/tiny is malformed/);
    }),
    { seed: 1, numRuns: 60 },
  );
});

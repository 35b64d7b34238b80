import * as v from 'valibot';
import { ReviewError } from '../../core/errors.ts';
import { anySignal } from '../http.ts';
import { type Client, EndpointRefusal } from './client.ts';

const Size = v.fallback(v.optional(v.pipe(v.number(), v.minValue(1))), undefined);
const EntrySchema = v.object({
  id: v.string(),
  owned_by: v.optional(v.unknown()),
  meta: v.optional(v.unknown()),
  max_model_len: Size,
  context_length: Size,
  context_window: Size,
  max_context_length: Size,
});
const ListSchema = v.object({ data: v.array(EntrySchema) });
const LlamaPropsSchema = v.object({ default_generation_settings: v.object({ n_ctx: Size }) });
const OllamaLoadedSchema = v.object({ models: v.array(v.object({ name: v.string(), context_length: Size })) });

export type ListedModel = v.InferOutput<typeof EntrySchema>;

/** The servers that need more than the common protocol. */
export type ServerKind = 'ollama' | 'llama-server' | 'vllm' | 'other';

const OWNERS: Record<string, ServerKind> = { library: 'ollama', llamacpp: 'llama-server', vllm: 'vllm' };
const OLLAMA_PORT = '11434';
const OLLAMA_DEFAULT_CONTEXT = 4096;
const LOAD_MS = 120_000;

/** Doubles as the health check. Not every server lists its models, and not every key may read the list. */
export async function listModels(
  client: Client,
  { seconds, named, signal }: { seconds: number; named: boolean; signal?: AbortSignal },
): Promise<ListedModel[]> {
  const timeout = AbortSignal.timeout(Math.round(seconds * 1000));
  try {
    const list = v.safeParse(ListSchema, await client.call('/models', undefined, 60_000, anySignal(timeout, signal)));
    return list.success ? list.output.data : [];
  } catch (error) {
    if (error instanceof EndpointRefusal) {
      if (named || [404, 405, 501].includes(error.status)) return [];
      throw new ReviewError(error.message, `${error.remedy} If the key may not list models, name the model.`);
    }
    if (!timeout.aborted) throw error;
    throw new ReviewError(
      `The endpoint ${client.address} did not answer in ${seconds} s.`,
      'Check that the server is running.',
    );
  }
}

export function serverKind({ address }: Client, listed: ListedModel[]): ServerKind {
  const owner = listed.map(({ owned_by: name }) => OWNERS[String(name)]).find(Boolean);
  return owner ?? (new URL(address).port === OLLAMA_PORT ? 'ollama' : 'other');
}

/** The size of the model's context, where the server tells it. */
export async function statedContext(
  client: Client,
  { name, listed }: { name: string; listed: ListedModel[] },
  signal?: AbortSignal,
): Promise<number | undefined> {
  const entry = listed.find(({ id }) => id === name);
  const size = entry?.max_model_len ?? entry?.context_length ?? entry?.context_window ?? entry?.max_context_length;
  if (size) return size;

  // These paths stand beside /v1, and a gateway may not pass them on.
  const read = async <T>(path: string, schema: v.GenericSchema<unknown, T>, body?: object): Promise<T | undefined> => {
    try {
      return v.parse(
        schema,
        await client.call(`/..${path}`, body, LOAD_MS, anySignal(AbortSignal.timeout(LOAD_MS), signal)),
      );
    } catch {
      signal?.throwIfAborted();
      return undefined;
    }
  };
  const kind = serverKind(client, listed);
  if (kind === 'llama-server') return (await read('/props', LlamaPropsSchema))?.default_generation_settings.n_ctx;
  if (kind !== 'ollama') return undefined;
  // Ollama chooses the size as it loads a model, which a request without a prompt makes it do.
  await read('/api/generate', v.unknown(), { model: name, stream: false });
  const { models = [] } = (await read('/api/ps', OllamaLoadedSchema)) ?? {};
  const loaded = models.find((model) => [name, `${name}:latest`].includes(model.name));
  return loaded?.context_length ?? OLLAMA_DEFAULT_CONTEXT;
}

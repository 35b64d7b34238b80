import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { run } from '../model/measure.ts';

export interface PrAgent {
  /** The virtual environment that it is installed in. */
  home: string;
  endpoint: string;
  contextTokens: number;
}

/** Runs one of PR-Agent's commands on a diff, against a loopback endpoint. */
export async function runPrAgent(
  { home, endpoint, contextTokens }: PrAgent,
  command: 'review' | 'improve',
  diff: string,
): Promise<void> {
  const libraries = resolve(home, 'lib');
  const python = readdirSync(libraries).findLast((name) => /^python3\.\d+$/.test(name)) ?? '';
  const folder = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
  writeFileSync(join(folder, 'change.diff'), diff);
  await run(resolve(home, 'bin/pr-agent'), ['--diff-file', 'change.diff', command], folder, {
    OPENAI__API_BASE: endpoint,
    OPENAI__KEY: 'none',
    CONFIG__MODEL: 'openai/local',
    CONFIG__FALLBACK_MODELS: '[]',
    CONFIG__CUSTOM_MODEL_MAX_TOKENS: String(contextTokens),
    CONFIG__AI_TIMEOUT: '3600',
    // Its price list and its tokenizer then come from the installed package, and not from the network.
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    TIKTOKEN_CACHE_DIR: join(libraries, python, 'site-packages/litellm/litellm_core_utils/tokenizers'),
    // Any other request ends at our server.
    https_proxy: new URL(endpoint).origin,
    no_proxy: '127.0.0.1',
  }).finally(() => rmSync(folder, { recursive: true, force: true }));
}

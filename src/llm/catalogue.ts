/** How a GGUF file is made from a repository's safetensors. */
export interface Conversion {
  shards: { file: string; bytes: number }[];
  /** Of the layers' matrices. The embedding always has 8 bits. */
  quantization: 'q4_0' | 'q8_0';
  /** llama.cpp's name for the way that the tokenizer splits text. */
  preTokenizer: string;
}

/** One pinned GGUF file: on the hub, or with `conversion`, made from what is there. */
export interface HubFile {
  repository: string;
  file: string;
  revision: string;
  sha256: string;
  bytes: number;
  conversion?: Conversion;
}

export interface CatalogueEntry extends HubFile {
  name: string;
  licence: string;
  description: string;
  /** What it scored on that version of the exam, where this was measured. */
  exam?: { version: string; passed: boolean; right: number; pairs: number };
}

export const DEFAULT_MODEL = 'qwen3.5-4b';
/** For a hub that refuses the default. */
export const FALLBACK_MODEL = 'smollm3-3b';

export const CATALOGUE: CatalogueEntry[] = [
  {
    name: 'qwen3.5-4b',
    repository: 'unsloth/Qwen3.5-4B-GGUF',
    file: 'Qwen3.5-4B-Q4_0.gguf',
    revision: 'e87f176479d0855a907a41277aca2f8ee7a09523',
    sha256: '298fcb5fe7a77ccc79745ae24751560c5ac56874caff4bb39b1f2055bd72b8bb',
    bytes: 2_583_221_408,
    licence: 'Apache-2.0',
    description: 'The default, which fits a 7 GB runner',
  },
  {
    name: 'minicpm5-2b',
    repository: 'openbmb/MiniCPM5-2B-GGUF',
    file: 'MiniCPM5-2B-Q4_K_M.gguf',
    revision: '2079a22f3beaa4e306449978533478fe0522f4b3',
    sha256: 'ec2d5801640099e97d8d7e8003ad4d81f336e757811f03a26173dddf386602fd',
    bytes: 1_561_318_368,
    licence: 'Apache-2.0',
    description: 'Smaller, for a machine with less memory',
  },
  {
    name: 'smollm3-3b',
    repository: 'HuggingFaceTB/SmolLM3-3B',
    file: 'SmolLM3-3B-Q4_0.gguf',
    revision: 'fcdab600285a1a9288ed2b08a38e2499bb9cca79',
    sha256: 'd855469b3ea32d905982b681bc2dc5d1f65b4b8110d6e9609829ac3682f1caf2',
    bytes: 1_869_434_080,
    conversion: {
      shards: [
        { file: 'model-00001-of-00002.safetensors', bytes: 4_966_315_264 },
        { file: 'model-00002-of-00002.safetensors', bytes: 1_183_919_744 },
      ],
      quantization: 'q4_0',
      // llama.cpp's own converter chooses smaug-bpe, which splits some Vietnamese and Turkish words wrongly.
      preTokenizer: 'llama-bpe',
    },
    licence: 'Apache-2.0',
    description: 'Used when the hub refuses the default; quantized here from a 6.2 GB download',
    exam: { version: 'e0756ada40766e5e', passed: false, right: 0, pairs: 3 },
  },
];

/** Too small to review with, so they are not listed. They test the engine and the exam. */
const TEST_MODELS: CatalogueEntry[] = [
  {
    name: 'smollm2-135m',
    repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    file: 'SmolLM2-135M-Instruct-Q8_0.gguf',
    revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    sha256: '08bf3391ab72662e2ef994038b22c66daa284deb6684046a99998c8400e62990',
    bytes: 144_810_592,
    conversion: {
      shards: [{ file: 'model.safetensors', bytes: 269_060_552 }],
      quantization: 'q8_0',
      preTokenizer: 'smollm',
    },
    licence: 'Apache-2.0',
    description: 'For tests',
  },
  {
    name: 'smollm2-360m',
    repository: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    file: 'SmolLM2-360M-Instruct-Q8_0.gguf',
    revision: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    sha256: 'fb925cde9841b8ced2fb40a5e898d7ae06dc0b69473ba563d6afb02131ea1e3c',
    bytes: 386_404_512,
    conversion: {
      shards: [{ file: 'model.safetensors', bytes: 723_674_912 }],
      quantization: 'q8_0',
      preTokenizer: 'smollm',
    },
    licence: 'Apache-2.0',
    description: 'For tests',
  },
];

export const KNOWN_MODELS = [...CATALOGUE, ...TEST_MODELS];

export function catalogueEntry(name: string): CatalogueEntry | undefined {
  return KNOWN_MODELS.find((known) => known.name === name.toLowerCase());
}

/** How much has to come over the network. */
export function downloadBytes({ bytes, conversion }: HubFile): number {
  return conversion?.shards.reduce((sum, shard) => sum + shard.bytes, 0) ?? bytes;
}

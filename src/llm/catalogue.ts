/** One file on the hub, pinned. */
export interface HubFile {
  repository: string;
  file: string;
  revision: string;
  sha256: string;
  bytes: number;
}

export interface CatalogueEntry extends HubFile {
  name: string;
  licence: string;
  description: string;
  /** What it scored on that version of the exam, where this was measured. */
  exam?: { version: string; passed: boolean; right: number; pairs: number };
}

export const DEFAULT_MODEL = 'qwen3.5-4b';

export const CATALOGUE: CatalogueEntry[] = [
  {
    name: 'qwen3.5-4b',
    repository: 'unsloth/Qwen3.5-4B-GGUF',
    file: 'Qwen3.5-4B-Q4_0.gguf',
    revision: 'e87f176479d0855a907a41277aca2f8ee7a09523',
    sha256: '298fcb5fe7a77ccc79745ae24751560c5ac56874caff4bb39b1f2055bd72b8bb',
    bytes: 2_583_221_408,
    licence: 'Apache-2.0',
    description: 'The best judge that fits a 7 GB runner',
  },
  {
    name: 'minicpm5-2b',
    repository: 'openbmb/MiniCPM5-2B-GGUF',
    file: 'MiniCPM5-2B-Q4_K_M.gguf',
    revision: '2079a22f3beaa4e306449978533478fe0522f4b3',
    sha256: 'ec2d5801640099e97d8d7e8003ad4d81f336e757811f03a26173dddf386602fd',
    bytes: 1_561_318_368,
    licence: 'Apache-2.0',
    description: 'Twice as fast, and a weaker judge',
  },
];

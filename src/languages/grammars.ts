import type { ProgramLanguage } from './names.ts';
import type { Grammar } from './shapes/index.ts';
import { c } from './c/grammar.ts';
import { csharp } from './csharp/grammar.ts';
import { go } from './go/grammar.ts';
import { java } from './java/grammar.ts';
import { javascript } from './javascript/grammar.ts';
import { kotlin } from './kotlin/grammar.ts';
import { php } from './php/grammar.ts';
import { python } from './python/grammar.ts';
import { ruby } from './ruby/grammar.ts';
import { rust } from './rust/grammar.ts';

export const GRAMMARS: Record<ProgramLanguage, Grammar> = {
  javascript,
  typescript: javascript,
  python,
  java,
  go,
  rust,
  kotlin,
  c,
  cpp: c,
  csharp,
  php,
  ruby,
};

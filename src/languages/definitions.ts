import type { Definition } from './definition.ts';
import type { ProgramLanguage } from './list.ts';
import { c, cpp } from './c/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript, typescript } from './javascript/index.ts';
import { kotlin } from './kotlin/index.ts';
import { php } from './php/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';

export const DEFINITIONS: Record<ProgramLanguage, Definition> = {
  javascript,
  typescript,
  python,
  java,
  go,
  rust,
  kotlin,
  c,
  cpp,
  csharp,
  php,
  ruby,
};

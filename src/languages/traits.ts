import { c, cpp } from './c/traits.ts';
import { csharp } from './csharp/traits.ts';
import { go } from './go/traits.ts';
import { java } from './java/traits.ts';
import { javascript, typescript } from './javascript/traits.ts';
import { kotlin } from './kotlin/traits.ts';
import type { ProgramLanguage } from './names.ts';
import { php } from './php/traits.ts';
import type { Node } from './program.ts';
import { python } from './python/traits.ts';
import { ruby } from './ruby/traits.ts';
import { rust } from './rust/traits.ts';
import type { Traits } from './traits-type.ts';

const TRAITS: Record<ProgramLanguage, Traits> = {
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

/** Those of the language that a node is written in. */
export function traitsOf({ program }: Node): Traits {
  return TRAITS[program.language as ProgramLanguage];
}

import type { ProgramLanguage } from '../languages.ts';
import type { Grammar } from '../shapes.ts';
import { c } from './c.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import { kotlin } from './kotlin.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';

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

import type { ProgramLanguage } from '../../languages/names.ts';
import type { Library } from '../vocabulary.ts';
import { c } from './c.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript } from './javascript.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';

export const LIBRARIES: Record<ProgramLanguage, Library> = {
  javascript,
  typescript: javascript,
  python,
  java,
  kotlin: java,
  go,
  rust,
  c,
  cpp: c,
  csharp,
  php,
  ruby,
};

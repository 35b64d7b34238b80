import { c } from './c/modules.ts';
import { csharp } from './csharp/modules.ts';
import { go } from './go/modules.ts';
import { java } from './java/modules.ts';
import { javascript } from './javascript/modules.ts';
import type { ModuleSystem } from './modules/system.ts';
import type { ProgramLanguage } from './names.ts';
import { php } from './php/modules.ts';
import { python } from './python/modules.ts';
import { ruby } from './ruby/modules.ts';
import { rust } from './rust/modules.ts';

/** Languages that call one another directly share an entry. */
export const MODULE_SYSTEMS: Record<ProgramLanguage, ModuleSystem> = {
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

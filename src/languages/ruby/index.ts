import type { Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const ruby: Definition = {
  extensions: ['rb', 'rake', 'gemspec', 'ru'],
  interpreter: /\bruby\b/,
  parsers: { ruby: 'tree-sitter-ruby' },
  grammar,
  patternContexts: ['@'],
};

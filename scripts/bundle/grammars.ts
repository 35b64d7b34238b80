import { cpSync } from 'node:fs';
import { DEFINITIONS } from '../../src/languages/definitions.ts';

/** Copies the parsers, and returns the folders of the packages that they came from. */
export function copyGrammars(): string[] {
  cpSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
  return Object.values(DEFINITIONS)
    .flatMap(({ parsers }) => Object.entries(parsers))
    .map(([name, pkg]) => {
      cpSync(`node_modules/${pkg}/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`);
      return `node_modules/${pkg}`;
    });
}

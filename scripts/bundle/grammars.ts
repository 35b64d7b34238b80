import { cpSync } from 'node:fs';

const GRAMMARS: Record<string, string> = {
  javascript: 'tree-sitter-javascript',
  typescript: 'tree-sitter-typescript',
  tsx: 'tree-sitter-typescript',
  python: 'tree-sitter-python',
  java: 'tree-sitter-java',
  go: 'tree-sitter-go',
  rust: 'tree-sitter-rust',
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin',
  c: 'tree-sitter-c',
  cpp: 'tree-sitter-cpp',
  c_sharp: 'tree-sitter-c-sharp',
  php: 'tree-sitter-php',
  ruby: 'tree-sitter-ruby',
  bash: 'tree-sitter-bash',
};

/** Copies the parsers, and returns the folders of the packages that they came from. */
export function copyGrammars(): string[] {
  cpSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', 'dist/grammars/runtime.wasm');
  return Object.entries(GRAMMARS).map(([name, pkg]) => {
    cpSync(`node_modules/${pkg}/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`);
    return `node_modules/${pkg}`;
  });
}

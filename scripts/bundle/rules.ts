import { cpSync, writeFileSync } from 'node:fs';
import { compileRuleFiles } from '../rule-files.ts';
import type { BundlePart } from './part.ts';

export const rules: BundlePart = {
  async writeAssets() {
    const compiled = [...(await compileRuleFiles()).values()].flat();
    writeFileSync('dist/rules.json', JSON.stringify(compiled.map((rule) => ({ ...rule, examples: undefined }))));
    const matcher = 'node_modules/@ast-grep/wasm/wasm_bg.wasm';
    cpSync(matcher, 'dist/grammars/ast-grep.wasm');
    return [matcher];
  },
};

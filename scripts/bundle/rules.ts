import { cpSync, writeFileSync } from 'node:fs';
import { shortHash } from '../../src/core/hash.ts';
import type { Policy } from '../../src/policy/types.ts';
import { builtInRules } from '../rule-files.ts';
import type { BundlePart } from './part.ts';

export const rules: BundlePart = {
  entryPoints: { 'rules-worker': 'src/engine/worker.ts' },
  async writeAssets() {
    const rules = (await builtInRules()).map((rule) => ({ ...rule, examples: undefined }));
    const hash = shortHash(JSON.stringify(rules));
    const policy: Policy = { hash, rules, scope: {}, minSeverity: 'MEDIUM', model: {} };
    writeFileSync('dist/rules.json', JSON.stringify(policy));
    const matcher = 'node_modules/@ast-grep/wasm/wasm_bg.wasm';
    cpSync(matcher, 'dist/grammars/ast-grep.wasm');
    return [matcher];
  },
};

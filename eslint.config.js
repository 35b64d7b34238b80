import js from '@eslint/js';
import tseslint from 'typescript-eslint';

// A folder may import only from the layers before its own.
const layers = [
  ['core'],
  ['change'],
  ['secrets'],
  ['languages'],
  ['syntax'],
  ['semantic'],
  ['compare', 'artifacts'],
  ['project'],
  ['frameworks'],
  ['taint'],
  ['checks'],
  ['policy'],
  ['engine'],
  ['imports', 'llm', 'walkthrough'],
  ['reading'],
  ['review'],
  ['report'],
  ['github', 'record'],
  ['learning'],
  ['server', 'lsp'],
  ['action', 'cli'],
];

const importDirection = layers.flatMap((layer, depth) =>
  layer.map((folder) => {
    const forbidden = layers
      .slice(depth)
      .flat()
      .filter((other) => other !== folder);
    const pattern = {
      regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
      message: 'Data flows one way through the stages.',
    };
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] } };
  }),
);

export default tseslint.config(
  { ignores: ['dist'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['src/**', 'scripts/**/*.ts', 'bench/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['__tests__/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
  importDirection,
);

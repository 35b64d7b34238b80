// Runs eslint-plugin-security as a diff reviewer: node eslint.ts BASE [FILE...]
// ESLINT_DIR is a folder in which npm has installed eslint, eslint-plugin-security, @typescript-eslint/parser and
// @microsoft/eslint-formatter-sarif.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extensionOf, NO_RUNS, review, setting } from './change.ts';

const EXTENSIONS = ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts'];

// The plugin names no CWEs and the scorer needs them, so these are our reading of each rule's documentation.
const CWES: Record<string, number[]> = {
  'detect-bidi-characters': [1007],
  'detect-buffer-noassert': [119, 125, 787],
  'detect-child-process': [77, 78],
  'detect-disable-mustache-escape': [79],
  'detect-eval-with-expression': [94, 95],
  'detect-invisible-characters': [1007],
  'detect-new-buffer': [200, 908],
  'detect-no-csrf-before-method-override': [352],
  'detect-non-literal-fs-filename': [22, 73],
  'detect-non-literal-regexp': [400, 1333],
  'detect-non-literal-require': [94, 829],
  'detect-object-injection': [915, 1321],
  'detect-possible-timing-attacks': [208],
  'detect-pseudoRandomBytes': [338],
  'detect-unsafe-regex': [400, 1333],
};

await review(async (changed) => {
  const require = createRequire(resolve(setting('ESLINT_DIR'), 'package.json'));
  const files = changed.filter((file) => EXTENSIONS.includes(extensionOf(file)));
  if (files.length === 0) return NO_RUNS;

  const { ESLint } = require('eslint');
  const eslint = new ESLint({
    overrideConfigFile: true,
    overrideConfig: [
      { ignores: ['!**/node_modules/'] },
      require('eslint-plugin-security').configs.recommended,
      {
        files: EXTENSIONS.map((extension) => `**/*${extension}`),
        languageOptions: { parser: require('@typescript-eslint/parser') },
      },
    ],
  });

  const reports = [];
  for (const file of files) {
    const filePath = EXTENSIONS.includes(extname(file)) ? file : file + extensionOf(file);
    const [report] = await eslint.lintText(readFileSync(file, 'utf8'), { filePath });
    // Parse errors, and rules that a file's own comments switch on, are not the plugin's findings.
    const messages = report.messages.filter(({ ruleId }: { ruleId?: string }) => ruleId?.startsWith('security/'));
    reports.push({ ...report, filePath: resolve(file), messages, suppressedMessages: [] });
  }

  const sarif = JSON.parse(require('@microsoft/eslint-formatter-sarif')(reports, { rulesMeta: {} }));
  for (const result of sarif.runs[0].results) {
    const cwes = CWES[result.ruleId.replace('security/', '')] ?? [];
    result.properties = { tags: cwes.map((number) => `external/cwe/cwe-${number}`) };
    const { artifactLocation } = result.locations[0].physicalLocation;
    artifactLocation.uri = relative('.', fileURLToPath(artifactLocation.uri))
      .split(sep)
      .map(encodeURIComponent)
      .join('/');
  }
  return sarif;
});

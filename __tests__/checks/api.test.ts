import { describe, expect, test } from '@jest/globals';
import { builtInRules } from '../../scripts/rule-files.ts';
import { runExample } from '../../src/engine/examples.ts';

async function messages(id, after, files = {}) {
  const [rule] = await builtInRules([id]);
  const { outcome } = await runExample(rule, { after, files, language: 'javascript' });
  return outcome.findings.map(({ message }) => message);
}

const IMPORTS = [
  ["import crypto from 'node:crypto';", 'crypto.createCipheriv'],
  ["import { createCipheriv as open } from 'crypto';", 'open'],
  ["const { createCipheriv: open } = require('crypto');", 'open'],
];
const VALUES = [
  (name) => ['', `'${name}'`],
  (name) => [`const chosen = '${name}';`, 'chosen'],
  (name) => [`const chosen = '${name.slice(0, 2)}' + '${name.slice(2)}';`, 'chosen'],
  () => ["import { CIPHER as chosen } from './settings.js';", 'chosen'],
];

describe.each(IMPORTS)('with %s', (imported, callee) => {
  test.each([
    ['des-cbc', ['des-cbc does not keep data secret']],
    ['aes-256-gcm', []],
  ])('%s is judged alike wherever it is written', async (name, expected) => {
    for (const [setup, value] of VALUES.map((write) => write(name))) {
      const files = { 'settings.js': `export const CIPHER = '${name}';` };
      const code = `${imported}\n${setup}\n${callee}(${value}, key, iv);\n`;
      expect(await messages('weak-cipher', code, files)).toEqual(expected);
    }
  });
});

test.each([
  ['password', 1, 0],
  ['contract', 0, 1],
  ['cacheKey', 0, 0],
])('a weak hash of %s is reported by one rule at most', async (name, high, low) => {
  const code = `crypto.createHash('md5').update(${name});`;
  expect(await messages('weak-password-hash', code)).toHaveLength(high);
  expect(await messages('weak-hash', code)).toHaveLength(low);
});

test.each([
  ['xml-external-entities', 'python', 'requirements.txt', 'lxml==4.9.3', 'lxml>=5.2'],
  ['unsafe-deserialisation', 'java', 'build.gradle', "api 'org.yaml:snakeyaml:1.33'", "api 'org.yaml:snakeyaml:2.2'"],
])('%s in %s goes by the version in %s', async (id, language, manifest, old, safe) => {
  const after = {
    python: 'from lxml import etree\nparser = etree.XMLParser()\n',
    java: 'import org.yaml.snakeyaml.Yaml;\nclass A { Object rules() { return new Yaml().load(store.rules()); } }\n',
  }[language];
  const [rule] = await builtInRules([id]);
  const count = async (text) =>
    (await runExample(rule, { after, language, files: { [manifest]: text } })).outcome.findings.length;
  expect([await count(old), await count(safe)]).toEqual([1, 0]);
});

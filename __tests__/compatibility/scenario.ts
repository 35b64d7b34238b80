import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { INJECTION, faulty } from '../action/fixtures.ts';

// The folder 0.1.0 holds the names in the docs of that release (0a8faa8), and what it accepted and wrote for this change.
// Never edit or regenerate it.

export const storedPath = (name: string) => resolve('__tests__/compatibility/0.1.0', name);
export const stored = (name: string) => readFileSync(storedPath(name), 'utf8');

export const BASE = { '.review-rules.yaml': stored('policy.yaml') };

export const CHANGE = {
  'src/export.js': INJECTION,
  'src/named.js': faulty('named'),
  'src/open.js': faulty('open'),
  'src/same-a.js': faulty('same'),
  'src/same-b.js': faulty('same'),
  'src/ignored.js': faulty('ignored').replace('  return', '  // ocr-ignore: team/unsafe it is checked\n  return'),
  'src/token.js': `export const token = 'ghp_${'Zk3vQ8mN1xR7tB5yW9cD2fH6jL4pS0aG8eUi'}';\n`,
  'src/settings.py': "def connect():\n    password = 'k9!Vr2#mQz7w'\n    return login(password)\n",
  'src/settings.yaml': 'url: postgres://app:r7Tq2xVm9@db.shop.io/main\n',
  'src/huge.js': 'let a;\n'.repeat(310_000),
  'dev/localhost.key': generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  }),
};

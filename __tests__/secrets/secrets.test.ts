import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { findSecrets } from '../../src/secrets/find.ts';
import { maskSecrets } from '../../src/secrets/mask.ts';
import { TOKEN, added, edited, run } from '../support/rules.ts';

const kinds = (text: string) => findSecrets(text).flatMap(({ kind }) => kind ?? []);
const random = (length: number) => 'Zk3Qv8Lr1Xw5Tn7Bd2Hy9Mc4Fs6Ja0PuE'.repeat(4).slice(0, length);

describe('what is a secret', () => {
  test.each([
    ['AKIA', random(16).toUpperCase()],
    ['github_pat_', random(82)],
    ['glpat-', random(20)],
    ['xoxb-', `1234567890-9876543210-${random(24)}`],
    ['sk_live_', random(24)],
    ['sk-proj-', random(100)],
    ['sk-ant-api03-', random(95)],
    ['npm_', random(36)],
    ['SG.', `${random(22)}.${random(43)}`],
    ['AccountKey=', `${random(86)}==`],
  ])('%s… is one token, and is masked', (prefix, rest) => {
    const text = `token = "${prefix}${rest}"`;
    expect(kinds(text)).toEqual(['token']);
    expect(maskSecrets(text)).toBe('token = "[secret]"');
  });

  test.each([
    'password = "@"',
    "const dbPassword: string = '@';",
    '"client_secret": "@"',
    'STORE_SECRET_KEY=@',
    "define('API_KEY', '@');",
    'Server=db;Password=@;',
    '<password>@</password>',
    'headers = { Authorization: "Bearer @" }',
    'amqp://app:@\x40mq.shop.io',
    'if (password === "@") {',
  ])('%s is a password, and is masked', (form) => {
    const text = form.replace('@', random(20));
    expect(kinds(text)).toEqual(['password']);
    expect(maskSecrets(text)).toBe(form.replace('@', '[secret]'));
  });

  test.each([
    'password = request.form.password',
    'const token = sha256Digest;',
    'token = "${GITHUB_TOKEN}"',
    'password: "{{ vault_password }}"',
    'const secretName = "prod-db-credentials-2024";',
    'TOKEN_URL = "https://login.shop.io/oauth2/v2/token"',
    'apiKey: process.env.OAUTH2_CLIENT_KEY',
    'const token = lexer.next(2);',
    'bypass = "layer2-cache-v10"',
  ])('%s is left as it is', (text) => {
    expect(kinds(text)).toEqual([]);
    expect(maskSecrets(text)).toBe(text);
  });

  test('the key id in a signed link is masked, and not reported', () => {
    const link = `https://files.shop.io/a?b=1&amp;X-Amz-Credential=AKIA${random(16).toUpperCase()}%2F`;
    expect(kinds(link)).toEqual([]);
    expect(maskSecrets(link)).toContain('=[secret]');
  });

  test("an AWS secret key is a provider's token, by its name and length", () => {
    expect(kinds(`aws_secret_access_key = /${random(39)}`)).toEqual(['token']);
  });

  test.each(['hunter2', 'SuperSecretPassword123!'])('%s is a password that a person chose', (value) => {
    expect(kinds(`password = "${value}"`)).toEqual(['password']);
    expect(kinds('PASSWORD = "new_password2"')).toEqual([]);
  });

  test.each([
    'password = "put-db2-password-here"',
    'password = "__DB2_PASS__"',
    `PASSWORD="encrypted:${random(60)}"`,
    'password = "changeme123"',
    'api_key = "your-api-key-0123456789"',
    `ghp_${'0'.repeat(36)}`,
  ])('%s is a placeholder', (text) => expect(kinds(text)).toEqual([]));
});

describe('a private key', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
  const lines = String(pem).trim().split('\n');
  const forms = {
    file: lines.join('\n'),
    json: JSON.stringify({ private_key: pem }),
    joined: `const key = ${lines.map((line) => `"${line}\\n"`).join(' +\n  ')};`,
    patch: lines.map((line) => `+${line}\r`).join('\n'),
    'with no end': lines.slice(0, -1).join('\n'),
    'with no start': lines.slice(1).join('\n'),
  };

  test.each(Object.entries(forms))('is masked in full, and lines keep their numbers: %s', (_name, text) => {
    const masked = maskSecrets(text);
    expect(lines.slice(1, -1).filter((line) => masked.includes(line.slice(0, 12)))).toEqual([]);
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  });

  test.each([forms.file, forms.json, forms.joined])('is reported once and never repeated (%#)', async (text) => {
    const { findings } = await run([added('deploy/key.js', text)]);
    expect(findings.filter(({ severity }) => severity === 'CRITICAL')).toMatchObject([
      { rule_id: 'security/private-key' },
    ]);
    expect(JSON.stringify(findings)).not.toContain(lines[1]!.slice(0, 12));
  });
});

test.each([
  ['.env', 'TOKEN=@'],
  ['a.js', "const token = '@';"],
  ['a.js', 'login(); // with @'],
])('a token in the place of another is new: %s %s', async (path, form) => {
  const file = edited(path, form.replace('@', TOKEN), form.replace('@', TOKEN.replace('Zk3', 'Yp4')));
  expect((await run([file])).findings).toHaveLength(1);
});

test('a token that an excerpt cuts in two is not repeated', async () => {
  const code = `app.get('/', (req) => require('child_process').exec(req.query.c + '${'x'.repeat(105)} ${TOKEN}'));`;
  const outcome = await run([added('a.js', code)]);
  expect(outcome.findings).toHaveLength(2);
  expect(JSON.stringify(outcome)).not.toContain(TOKEN.slice(0, 12));
});

test('masking hides a token among any text, and keeps the lines', () => {
  const piece = fc.constantFrom(...'\n"\' =:,;()', 'password', 'Bearer ', '://a:', '@b.io', '\\n', `${random(20)} `);
  const around = fc.array(piece).map((pieces) => pieces.join(''));
  const property = fc.property(around, around, (before, after) => {
    const text = `${before} ${TOKEN} ${after}`;
    const masked = maskSecrets(text);
    expect(masked).not.toContain(TOKEN.slice(-10));
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

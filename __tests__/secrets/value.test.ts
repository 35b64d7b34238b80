import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { maskSecrets } from '../../src/secrets/mask.ts';
import { TOKEN, added, edited, run } from '../support/rules.ts';

const newKey = () =>
  String(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' }));
const [KEY, OTHER_KEY] = [newKey(), newKey()];
const base64 = (text: string) => Buffer.from(text).toString('base64');
const found = async (...files: Parameters<typeof run>[0]) =>
  (await run(files)).findings.map(({ severity, rule_id, line }) => `${severity} ${rule_id.slice(9)} ${line}`);

describe('a private key', () => {
  test('is new when it replaces another, in its file or in the change', async () => {
    expect(await found(edited('a.key', KEY, OTHER_KEY))).toEqual(['CRITICAL private-key 1']);
    expect(await found(edited('a.key', KEY, ''), added('b.key', OTHER_KEY))).toEqual(['CRITICAL private-key 1']);
  });

  test('is not new when it is moved, indented, quoted or encoded', async () => {
    const forms = [KEY, `key: |\n${KEY.replace(/^/gm, '  ')}`, JSON.stringify({ key: KEY }), `key: ${base64(KEY)}`];
    for (const form of forms) expect(await found(edited('a.key', KEY, ''), added('b.yaml', form))).toEqual([]);
  });

  test.each([
    ['id_rsa.txt', 'CRITICAL'],
    ['deploy/NOTES.md', 'CRITICAL'],
    ['docs/setup.md', 'HIGH'],
    ['src/generated/a.cfg', 'CRITICAL'],
    ['test/fixtures/a.pem', 'HIGH'],
    ['examples/tls/a.pem', 'HIGH'],
    ['vendor/a/a.pem', 'HIGH'],
  ])('in %s is %s', async (path, severity) => {
    expect(await found(added(path, KEY))).toEqual([`${severity} private-key 1`]);
  });

  test('has a fingerprint of its own', async () => {
    const [one, other] = await Promise.all(
      [KEY, OTHER_KEY].map(async (key) => (await run([added('a.key', key)])).findings[0]!),
    );
    expect(one!.fingerprint).not.toBe(other!.fingerprint);
    expect(one!.legacy_fingerprint).toBeUndefined();
  });
});

describe('base64', () => {
  const secret = (entry: string) => `data:\n  ${entry}\n  other: ${base64('plain words')}\nkind: Secret\n`;
  const wrapped = base64(KEY).replace(/.{76}/g, '$&\n    ');

  test.each([
    ['a key', secret(`tls.key: ${base64(KEY)}`), 'CRITICAL private-key 2'],
    ['a wrapped key', secret(`tls.key: |\n    ${wrapped}`), 'CRITICAL private-key 3'],
    ['a token', secret(`github: "${base64(TOKEN)}"`), 'CRITICAL secret-token 2'],
    ['a password', secret(`db-password: ${base64('hunter2\n')}`), 'HIGH hardcoded-password 2'],
    ['a key in a kubeconfig', `user:\n  client-key-data: ${base64(KEY)}\n`, 'CRITICAL private-key 2'],
    [
      'a cloud account',
      `a: ${base64(JSON.stringify({ type: 'service_account', private_key: KEY }))}`,
      'CRITICAL private-key 1',
    ],
  ])('hides no %s, which is masked whole', async (_name, text, expected) => {
    expect(await found(added('deploy/a.yaml', text))).toEqual([expected]);
    expect(maskSecrets(text)).not.toMatch(/[\w+/]{17}|aHVudGVy/);
  });

  test.each([
    secret(`password: ${base64('change-me-123456')}`),
    secret(`tls.crt: ${base64(KEY.replaceAll('PRIVATE KEY', 'CERTIFICATE'))}`),
    `kind: SealedSecret\nspec:\n  encryptedData:\n    password: Ag${base64(KEY + OTHER_KEY).slice(40)}\n`,
  ])('of a placeholder, a certificate or a sealed value is no secret (%#)', async (text) => {
    expect(await found(added('deploy/a.yaml', text))).toEqual([]);
  });
});

test('two tokens on one line are two findings', async () => {
  expect(await found(added('a.json', JSON.stringify([TOKEN, TOKEN.replace('Zk3', 'Yp4')])))).toHaveLength(2);
});

test.each(['1234567890abcdefghijklmnopqrstuvwxyz', 'testZk3Qv8Lr1Xw5Tn7Bd2Hy9Mc4Fs6Ja0Pu'])(
  'a token that was typed by hand is an example only outside the source: %s',
  async (rest) => {
    expect(await found(added('test/a.py', `token = 'ghp_${rest}'`))).toEqual([]);
    expect(await found(added('a.py', `token = 'ghp_${rest}'`))).toEqual(['CRITICAL secret-token 1']);
  },
);

test('no fingerprint depends on a weak password that another file shows to be one', async () => {
  const change = (password: string) => [
    added('.env', `DB_PASSWORD="${password}"`),
    added('a.py', `import requests\nrequests.get('https://shop.io', verify=False, auth=('admin', '${password}'))\n`),
  ];
  const hashes = async (password: string) =>
    (await run(change(password))).findings.map((each) => [
      each.fingerprint,
      each.content_hash,
      each.legacy_fingerprint,
    ]);
  const one = await hashes('hunter2');
  expect([one.length, await hashes('tiger77')]).toEqual([2, one]);
});

test('nothing in a report depends on a weak password, and yet a changed one is new', async () => {
  const code = (password: string) =>
    `import requests\nrequests.get('https://shop.io', verify=False, password='${password}')\n`;
  const [one, other] = await Promise.all(
    ['hunter2', 'tiger77'].map((password) => run([added('a.py', code(password))])),
  );
  expect(one!.findings).toHaveLength(2);
  expect(one).toEqual(other);
  expect(await found(edited('a.py', code('hunter2'), code('tiger77')))).toContain('HIGH hardcoded-password 2');
});

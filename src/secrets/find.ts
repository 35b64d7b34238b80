import { shortHash } from '../core/hash.ts';
import { encodedTexts } from './base64.ts';
import { PROVIDERS } from './providers.ts';

export type SecretKind = 'token' | 'private-key' | 'password';

export interface Secret {
  start: number;
  end: number;
  /** Undefined for what is masked to be safe, but too doubtful to report. */
  kind: SecretKind | undefined;
  /** What to call it in a message. */
  name: string;
  /** What it is apart from its layout and encoding, which tells it from every other secret. */
  value: string;
}

// A token may follow an escape such as \n or %3D, but no other letter or digit.
const TOKEN = new RegExp(
  `(?:\\b|(?<=\\\\[nrt]|%[0-9A-F]{2}|_))(?:${PROVIDERS.map(({ pattern }) => `(${pattern})`).join('|')})(?![A-Za-z0-9])`,
  'g',
);
const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_FOOTER = /-----END [A-Z0-9 ]{0,20}PRIVATE KEY/g;
/** Base64 with whatever quoting, escapes and concatenation join its lines. */
const KEY_BODY =
  /(?:[\s"'`,.+#*>-]|\\[rn]|\\\n|(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*|[\w+/=]{16,}|[\w+/]*=+)*/y;
const ADDRESS = /:\/\/[^\s:/@'"`]{0,100}:([^\s/@'"`]{1,200})@([\w.-]*)/dg;
const BEARER = /\b(?:Bearer|Basic) ([\w.~+/-]{16,2000}=*)/dg;
const ASSIGNMENT =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|auth|master|license)[_.-]?key)(_?(?:base|value|b64|base64|hex|prod|live|\d{1,3}))?["'\]]{0,2}(?:[ \t]*:[ \t]*&?[a-z]{3,6}(?=[ \t]*=)|[ \t]+string|\[\])?[ \t]{0,40}(:=|=>|[=!]==?|[=:]|(?<=["']),|\(|>)\s{0,40}(?:[bru@]?(["'`])([^"'`\n]{1,2000})\3|([^\s"'`,;<&]{1,2000}))/dgi;

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|ch[a4]n[g69][e3][_-]?(m[e3]|it|this)|replace|redacted|your|xxxx|\*\*\*|\.\.\.|…|todo|\[secret\]|not[_-]?a?[_-]?real|(insert|enter|paste|put|goes|key|token|secret|password)[_-]([\w-]{0,40}[_-])?here|^__\w+__$/i;
const REFERENCE = /^[$%@<[{(/~#!]|\$[{(]|[#%]\{|\{\{|\{\w*\}|%[sdv(]|^\w+:\/\/|^ENC[([]|^(arn|op|vault|env|file):/;
const EXPRESSION = /[()[\]{}]|->|::|^[a-z_]+(\.\w+)+[!?]?$/i;
const HARMLESS_NAME = /test|mock|fake|dummy|example|placeholder|public|page|csrf|hash/i;
/** A form's field or its rules, a translation or an algorithm. */
const HARMLESS_VALUE =
  /^test|^0123456789abcdef|^(required|nullable|sometimes|string)\||^[a-z_.-]{0,30}passw(or)?d[a-z_.-]{0,30}\d?$|\\u|^(sha|md5|argon|pbkdf|base64|utf)|^(oauth2|0x[\da-f]{1,8})$/i;
/** A sealed secret, or what a key service, dotenvx or ejson has encrypted. */
const ENCRYPTED = /^(encrypted:|EJ\[|Ag[\w+/]{300}|(AQICAH|CiQA)[\w+/]{80})/;
const LOCAL_HOST = /^(localhost|127\.|0\.0\.0\.0|[^.]*$)|(^|\.)(example(\.\w+)?|test|invalid|local|localhost)$/i;
/** Azure's storage emulator's key, the sample at jwt.io, and reCAPTCHA's keys for tests. */
const WELL_KNOWN = /Eby8vdM02xNOcqFl|SflKxwRJSMeKKF2QT4fw|^6LeIxAcTAAAAA/;

/** A signed link shows the id of its AWS key by design. */
const QUERY_KEY = /(?:\?|&(?:amp;)?|\\u0026)(?:AWSAccessKeyId|X-Amz-Credential|SubscriptionId)=$/i;

/** Everything that may be a secret, in order of its start. */
export function findSecrets(text: string): Secret[] {
  return withoutOverlaps([...tokens(text), ...privateKeys(text), ...encodedSecrets(text)], text);
}

/** Adds the passwords to the secrets that are known by their format. A token assigned to `password` is one secret. */
function withoutOverlaps(certain: Secret[], text: string): Secret[] {
  const others = [...addresses(text), ...assignments(text)];
  const all = [...certain, ...others].sort((a, b) => a.start - b.start || b.end - a.end);
  const isCertain = new Set(certain);
  for (const [index, secret] of all.entries()) {
    const overlaps = (other?: Secret): boolean =>
      other !== undefined && isCertain.has(other) && other.start < secret.end && secret.start < other.end;
    if (!isCertain.has(secret) && (overlaps(all[index - 1]) || overlaps(all[index + 1]))) secret.kind = undefined;
  }
  return all;
}

/** For comparing secrets in memory. It is never stored or shown for one that `isGuessable`. */
export function digestOf({ value }: Secret): string {
  return shortHash(value);
}

/** Whether trying likely values against a hash could find it. */
export function isGuessable({ kind, value }: Secret): boolean {
  return (kind === 'password' || kind === undefined) && (value.length < 20 || !looksRandom(value));
}

/** Each secret inside base64 stands for the whole of the encoded text. */
function* encodedSecrets(text: string): Generator<Secret> {
  for (const { start, end, key, decoded } of encodedTexts(text)) {
    const plain = key && !/["'`\n]/.test(decoded.trim()) ? `${key}="${decoded.trim()}"` : decoded;
    for (const secret of withoutOverlaps([...tokens(plain), ...privateKeys(plain)], plain)) {
      yield { ...secret, start, end };
    }
  }
}

/** As `matchAll`, which would copy these large patterns for each short text. */
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const all: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let found; (found = pattern.exec(text));) all.push(found);
  return all;
}

function* tokens(text: string): Generator<Secret> {
  for (const found of matchesOf(TOKEN, text)) {
    const provider = PROVIDERS[found.findIndex((group, index) => index > 0 && group !== undefined) - 1];
    const [token] = found;
    const isInLink = /^A[KS]IA/.test(token) && QUERY_KEY.test(text.slice(Math.max(0, found.index - 60), found.index));
    const real = !isInLink && !PLACEHOLDER.test(token) && !WELL_KNOWN.test(token) && new Set(token.slice(-16)).size > 5;
    const kind = provider?.public ? 'password' : 'token';
    const start = found.index;
    const name = provider?.name ?? 'token';
    yield { start, end: start + token.length, kind: real ? kind : undefined, name, value: token };
  }
}

function* privateKeys(text: string): Generator<Secret> {
  let covered = 0;
  for (const header of matchesOf(KEY_HEADER, text)) {
    const start = header.index + header[0].length;
    const next = text.slice(start, start + 20_000);
    const footer = next.search(KEY_FOOTER);
    KEY_BODY.lastIndex = 0;
    const plain = KEY_BODY.exec(next)?.[0] ?? '';
    // Between a header and a footer that code merely looks for, there is code.
    const enclosed = next.slice(0, Math.max(0, footer));
    const body = /[A-Za-z0-9+/]{40}/.test(enclosed) && !enclosed.includes('-----BEGIN') ? enclosed : plain;
    const material = body.match(/[A-Za-z0-9+/]{16,}/g)?.join('') ?? '';
    if (material.length < 16) continue;
    const real = material.length >= 60 && new Set(material).size > 20;
    covered = start + body.length;
    const value = body.replace(/\\+[rn]|[^A-Za-z0-9]/g, '');
    yield { start, end: covered, kind: real ? 'private-key' : undefined, name: 'private key', value };
  }
  // A hunk or an excerpt can begin in the middle of a key.
  const footer = text.slice(0, 20_000).search(KEY_FOOTER);
  const first = text.slice(0, Math.max(0, footer)).search(/[A-Za-z0-9+/]{40}/);
  if (first !== -1 && (covered === 0 || footer < text.search(KEY_HEADER))) {
    yield { start: first, end: footer, kind: undefined, name: 'private key', value: text.slice(first, footer) };
  }
}

function* addresses(text: string): Generator<Secret> {
  for (const found of matchesOf(ADDRESS, text)) {
    const [, password = '', host = ''] = found;
    const [start, end] = found.indices?.[1] ?? [0, 0];
    if (REFERENCE.test(password)) continue;
    const real =
      !LOCAL_HOST.test(host) && !PLACEHOLDER.test(password) && !/^(pass(word)?|pwd|secret|.{1,4})$/i.test(password);
    yield { start, end, kind: real ? 'password' : undefined, name: `password for ${host}`, value: password };
  }
  for (const found of matchesOf(BEARER, text)) {
    const [start, end] = found.indices?.[1] ?? [0, 0];
    const value = found[1] ?? '';
    if (looksRandom(value))
      yield {
        start,
        end,
        kind: PLACEHOLDER.test(value) || WELL_KNOWN.test(value) ? undefined : 'password',
        name: 'bearer token',
        value,
      };
  }
}

function* assignments(text: string): Generator<Secret> {
  for (const found of matchesOf(ASSIGNMENT, text)) {
    const [whole, , operator, , quoted, bare] = found;
    const value = quoted ?? bare ?? '';
    const [start, end] = found.indices?.[quoted ? 4 : 5] ?? [0, 0];
    const prefix = /[\w.-]{0,40}$/.exec(text.slice(Math.max(0, found.index - 40), found.index))?.[0] ?? '';
    const name = prefix.replace(/^.*\.|^-+/, '') + (/^[\w.-]+/.exec(whole)?.[0] ?? '');
    // Unquoted, it is a secret only in a settings file or a connection string, and otherwise an expression.
    const isArgument = operator === '(' || operator === ',';
    if (bare && (isArgument || EXPRESSION.test(bare))) continue;
    const verdict = judge(name, value, quoted !== undefined && !isArgument);
    if (verdict)
      yield { start, end, kind: verdict === 'doubtful' ? undefined : verdict, name: `value of ${name}`, value };
  }
}

/** `literal` says that the value is surely text, and surely the name's own. */
function judge(name: string, value: string, literal: boolean): SecretKind | 'doubtful' | undefined {
  const isPassword = /pass(word|wd|phrase)|(^|[_-])(pass|pwd)$/i.test(name) || /[a-z](Pass|Pwd)$/.test(name);
  const isAws = /aws_?secret|secret_?access_?key/i.test(name) && /^[A-Za-z0-9+/]{40}$/.test(value);
  const isReference = REFERENCE.test(value) && !/^[@#!/][^\s/{]*\d/.test(value);
  if (value.length < 6 || (isReference && !isAws) || (!isPassword && /pass$/i.test(name))) return undefined;

  const mixed = /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);
  const strong = looksRandom(value) || (isPassword && mixed && (literal || !isWords(value)));
  if (!strong) return literal && isPassword ? 'doubtful' : undefined;
  const isHarmless = [PLACEHOLDER, HARMLESS_VALUE, ENCRYPTED, WELL_KNOWN].some((pattern) => pattern.test(value));
  if (isHarmless || HARMLESS_NAME.test(name)) return 'doubtful';
  return isAws ? 'token' : 'password';
}

/** An identifier, such as `sha256Digest` or `OAUTH2_CLIENT_SECRET`. */
function isWords(value: string): boolean {
  const words = value.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g) ?? [];
  return /^[\w.:/-]+$/.test(value) && words.join('').length >= 0.7 * value.replace(/[_.:/-]/g, '').length;
}

function looksRandom(value: string): boolean {
  if (value.length < 16 || /\s|^0x[\da-f]{40}$/i.test(value) || new Set(value).size < 9) return false;
  const switches = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return switches >= value.length / 6 && /\d|[+/]/.test(value) && !isWords(value);
}

import type { Name } from '../../../frameworks/patterns.ts';
import type { Node } from '../../../languages/program.ts';
import { traitsOf } from '../../../languages/traits.ts';
import { type Module, moduleOf, valueOf } from '../../../project/index.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { originOf } from '../../../semantic/definitions.ts';
import { argumentsOf, isCall, sizedBy } from '../../../semantic/expressions.ts';
import { qualifiedName } from '../../../semantic/names.ts';
import { child, contains, enclosing, excerpt, find, receiverOf } from '../../../syntax/nodes.ts';
import { NO_ARGUMENTS, wordsOf } from '../../match.ts';
import type { SourceTool } from '../../tool.ts';
import { hasWord, purposeAmong } from '../purpose.ts';
import { searchedIn, usesOf } from './uses.ts';

const JVM = [
  '{Random,Random.Default,SplittableRandom,ThreadLocalRandom.current,RandomUtils}.{next*,ints,longs}()',
  '{Math.random,RandomStringUtils.random*}()',
];
const GENERATORS: Record<string, string[]> = {
  javascript: ['{Math.random,pseudoRandomBytes,lodash.random}()'],
  python: [
    'random{,.Random}.{random,randint,randrange,choice,choices,sample,getrandbits,randbytes,uniform,gauss,*variate}()',
  ],
  java: JVM,
  kotlin: JVM,
  csharp: ['{Random,Random.Shared}.Next*()'],
  go: ['math.rand{,.v2}{,.New}.{Int*,Uint*,Read,N}()'],
  rust: ['fastrand.*()'],
  c: ['{rand,random,lrand48,mrand48,drand48}()'],
  php: ['{rand,mt_rand,uniqid,str_shuffle,lcg_value}()'],
  ruby: ['{rand,Random.rand,Random.bytes,Random.new.rand,Random.new.bytes}()'],
};

const SECRET = [
  ...['token', 'secret', 'password', 'passwd', 'nonce', 'otp', 'csrf', 'iv', 'api key', 'remember me'],
  ...['session id', 'session key', 'private key', 'reset code', 'verification code', 'auth code'],
];
const HARMLESS = [
  ...['mock', 'fake', 'dummy', 'test', 'sample', 'jitter', 'delay', 'backoff', 'sleep', 'shuffle', 'color', 'colour'],
  ...[
    'cancel',
    'cancellation',
    'lock',
    'next token',
    'signature nonce',
    'oauth nonce',
    'mask',
    'prob',
    'vocab',
    'tokenizer',
  ],
];
const AMOUNT = /\b(len|length|size|count|timeout|ttl|interval|wait)$/;
const SECURE = /^(random_(int|bytes)|randomBytes|urandom)$/;
const HASHES = /^(md5|sha\d+|hash(_hmac)?)$/;
const MAX_MENTIONS = 8;

/** By what made the generator, since a variable of the weak type can hold a secure one. */
function namesByOrigin(module: Module, call: Node): Name[] {
  const receiver = receiverOf(call);
  const isVariable = /^(variable|field|parameter)$/.test(bindingOf(receiver)?.kind ?? '');
  const origin = receiver && originOf(receiver);
  const maker = origin && isVariable && origin.kind !== 'call' ? valueOf(module, origin)?.node : origin;
  const isKnown = !isVariable || maker?.kind === 'call' || maker?.kind === 'import';
  const path = maker?.kind === 'call' ? `${qualifiedName(maker)}.${call.name}` : qualifiedName(child(call, 'callee'));
  const isSecure = /secure|SystemRandom/i.test(path ?? '');
  return path && isKnown && !isSecure ? [{ path, guess: false }] : [];
}

/** The variable that is made from the one that holds the result, as in `n = rand(); token = hex(n)`. */
function laterPurpose(call: Node): string | undefined {
  const holder = enclosing(call, 'assign', 'function');
  return bindingOf(child(holder, 'target'))
    ?.references.slice(0, MAX_MENTIONS)
    .map((mention) => {
      const target = child(enclosing(mention, 'assign', 'index', 'function', 'block'), 'target');
      return target && !contains(target, mention) ? target.name : undefined;
    })
    .find((name) => hasWord(name, SECRET));
}

/** It decides how long or how many, and not what a secret holds. An index may choose a secret's letters. */
function isAmount(call: Node): boolean {
  const taker = call.role === 'argument' ? call.parent : undefined;
  if (isCall(taker, SECURE) || (taker && receiverOf(taker)?.name === 'SecureRandom')) return true;
  const holder = enclosing(call, 'assign', 'pair', 'function');
  return AMOUNT.test(wordsOf((holder?.kind === 'pair' ? holder : child(holder, 'target'))?.name));
}

/** `choice(tokens)` and `rand(tokens.size)` pick among secrets, and make none. */
function picksAmongSecrets(call: Node): boolean {
  const isSecrets = (node: Node | undefined): boolean => /s$/i.test(node?.name ?? '') && hasWord(node?.name, SECRET);
  return argumentsOf(call).some((argument) =>
    find(argument, (node) => isSecrets(isCall(call, /^(choices?|sample)$/) ? node : sizedBy(node))),
  );
}

/** It is given secure bytes, or is hashed together with a secret of the server. */
function isMixedWithSecure(call: Node): boolean {
  const hash = find(
    enclosing(call, 'assign', 'return', 'block'),
    (node) => isCall(node, HASHES) && contains(node, call),
  );
  const isServersSecret = ({ name, value }: Node): boolean => hasWord(name ?? value, ['salt', 'secret']);
  return !!(find(call, (node) => isCall(node, SECURE)) ?? find(hash, isServersSecret));
}

export const weakRandom: SourceTool = {
  name: 'weak-random',
  description:
    'Finds calls of a predictable random generator. Captures `$call`, and `$use`: `secret` (named by `$purpose`), `harmless` or `unknown`.',
  args: NO_ARGUMENTS,
  find(source) {
    const module = moduleOf(source);
    const generators = module && GENERATORS[traitsOf(module.program.root).family];
    if (!generators) return [];
    return usesOf(searchedIn(source), generators, (call) => namesByOrigin(module, call)).map(({ node }) => {
      const purpose = purposeAmong(node, SECRET) ?? laterPurpose(node) ?? '';
      const isHarmless =
        purposeAmong(node, HARMLESS) ||
        hasWord(purpose, HARMLESS) ||
        isAmount(node) ||
        picksAmongSecrets(node) ||
        isMixedWithSecure(node);
      const use = isHarmless ? 'harmless' : purpose ? 'secret' : 'unknown';
      const call = excerpt(module.program, child(node, 'callee') ?? node);
      return { line: node.line, captures: { call, use, purpose } };
    });
  },
};

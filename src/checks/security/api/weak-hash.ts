import { operandsOf } from '../../../frameworks/operands.ts';
import type { Node } from '../../../languages/program.ts';
import { type Module, moduleOf } from '../../../project/index.ts';
import { bindingOf, isLocal } from '../../../semantic/bindings.ts';
import { argumentsOf } from '../../../semantic/expressions.ts';
import { child, enclosing, excerpt, find, functionName } from '../../../syntax/nodes.ts';
import { realCallersOf } from '../../../taint/callers.ts';
import { NO_ARGUMENTS } from '../../match.ts';
import type { SourceTool } from '../../tool.ts';
import { hasWord, purposeAmong } from '../purpose.ts';
import { searchedIn, usesOf } from './uses.ts';
import { valuesOf } from './values.ts';

/** A pattern with an operand takes the algorithm there. */
const HASHES = [
  '{createHash,MessageDigest.getInstance,DigestUtils.getDigest,hashlib.new,hash,subtle.digest}(0) unless usedforsecurity',
  '{HashAlgorithm.Create,CryptoConfig.CreateFromName,OpenSSL.Digest.new,OpenSSL.Digest.*digest}(0)',
  'openssl_digest(1)',
  '{md4,md5,sha1,MD4,MD5,SHA1,EVP_md4,EVP_md5,EVP_sha1,MD5_Init,SHA1_Init}() unless usedforsecurity',
  '{DigestUtils,Hashing}.{md2,md5,sha1}*()',
  '{md4,md5,sha1}.{New,Sum,Create,HashData,new,digest,hexdigest,base64digest,compute}()',
  '{MD5,SHA1}{CryptoServiceProvider,Managed,Cng}()',
];
const WEAK = /^(md[245]|sha-?1?)$/i;

const PASSWORD = ['password', 'passwd', 'pwd', 'passphrase', 'pw', 'pass'];
const ABOUT_PASSWORDS = ['reset', 'forgot'];
/** A protocol fixes how these are made from a password. */
const PROTOCOL_VALUES = ['token', 'challenge', 'nonce', 'signature', 'api key'];
const SEEDS = ['secret', 'random', 'urandom', 'rand', 'uuid', 'uuid4', 'uniqid'];
const MAX_HELPER_LINES = 10;
/** Old data and other people's protocols leave no choice, and these other uses need no resistance to collisions. */
const HARMLESS = [
  ...['legacy', 'old', 'pwned', 'breach', 'breached', 'ntlm', 'mysql', 'postgres', 'htpasswd', 'digest auth'],
  ...['cache', 'checksum', 'etag', 'gravatar', 'avatar', 'shard', 'bucket', 'color', 'colour', 'websocket'],
];

function algorithmOf(module: Module, node: Node, operands: Node[] | undefined): string | undefined {
  if (operands) return operands.flatMap((operand) => valuesOf(module, operand)).find((value) => WEAK.test(value));
  const written = excerpt(module.program, node.children[0] ?? node);
  return /md[245]|sha1/i.exec(written)?.[0] ?? written;
}

/** The digest is a new password, made from the program's own secret or from chance and from nothing that it is given. */
function makesPassword(call: Node): boolean {
  const mentions = (test: (node: Node) => boolean): boolean => argumentsOf(call).some((given) => find(given, test));
  const isNamed = (words: string[]) => (node: Node) => hasWord(node.name ?? node.value, words);
  return mentions(isNamed(SEEDS)) && !mentions(isNamed(PASSWORD)) && !mentions((node) => isLocal(bindingOf(node)));
}

function passwordAt(call: Node): string | undefined {
  if (makesPassword(call)) return undefined;
  const name = purposeAmong(call, PASSWORD);
  const isHashAlready =
    hasWord(name, ['hash', 'hashed']) && argumentsOf(call).some((given) => find(given, (node) => node.name === name));
  return isHashAlready || hasWord(name, ABOUT_PASSWORDS) || purposeAmong(call, PROTOCOL_VALUES) ? undefined : name;
}

/** A helper that only hashes its argument is for whatever its callers give it. */
function passwordOfCallers(module: Module, helper: Node | undefined): string | undefined {
  if (!helper || helper.endLine - helper.line > MAX_HELPER_LINES || !child(helper, 'parameter')) return undefined;
  const calls = realCallersOf({ module, node: helper }).items.map(({ node }) => node);
  return calls.map((call) => !purposeAmong(call, HARMLESS) && passwordAt(call)).find(Boolean) || undefined;
}

export const weakHash: SourceTool = {
  name: 'weak-hash',
  description:
    'Finds uses of MD5, SHA-1 and older hashes. Captures `$algorithm`, and `$use`: `password` (named by `$purpose`), `harmless` or `unknown`.',
  args: NO_ARGUMENTS,
  find(source) {
    const module = moduleOf(source);
    if (!module) return [];
    return usesOf(searchedIn(source), HASHES).flatMap(({ node, pattern }) => {
      const algorithm = algorithmOf(module, node, pattern.operands.length > 0 ? operandsOf(node, pattern) : undefined);
      const wrapper = enclosing(node, 'function');
      // Its callers are judged instead.
      if (!algorithm || (wrapper && WEAK.test(functionName(wrapper) ?? ''))) return [];
      const isHarmless = !!purposeAmong(node, HARMLESS);
      const purpose = (!isHarmless && (passwordAt(node) ?? passwordOfCallers(module, wrapper))) || '';
      const use = isHarmless ? 'harmless' : purpose ? 'password' : 'unknown';
      return { line: node.line, captures: { algorithm, use, purpose } };
    });
  },
};

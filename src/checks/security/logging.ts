import { child, children, dottedName, excerpt } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { sourceTool } from '../match.ts';

const LEVEL =
  /^(log|trace|debug|info|warn(ing)?|error|fatal|critical|print(ln)?|verbose|log(trace|debug|information|warning|error))[fw]?$/i;
const LOGGER = /(^|\.|_|\$)(console|k?log(ger|ging|rus)?|slog|zap|winston)$/i;
const BARE_LOGGER = /^(error_log|syslog|debug|(trace|debug|info|warn|error)!)$/;
const SECRET =
  /^[$@_]*(get_?)?(\w*_|[a-z]*)(pass(word|wd|phrase)|(client|app|api|jwt|shared)_?secret|(secret|private|api)_?key|(access|auth|refresh|api|session|bearer)_?token)$/i;
const ABOUT_A_SECRET =
  /^[$@_]*(is|has|should|can|tpl|template|use|no|need|require|show|hide|mask|hash|redact|encrypt|ask|prompt|reset|forgot|change|invalid|missing|with)/i;

/** The parts of an expression whose values are printed as they are. */
function printed(node: Node): Node[] {
  // Inside Rust's macros, the parts of `a.b` are names side by side.
  if (node.program.text[node.end] === '.' && node.program.language === 'rust') return [];
  const joins =
    node.kind === 'binary' ? /^[+.%]$/.test(node.op ?? '') : ['string', 'map', 'list', 'pair'].includes(node.kind);
  if (joins || /^(format|sprintf|stringify|String)$/i.test(node.kind === 'call' ? (node.name ?? '') : '')) {
    return node.children.filter((part) => part.role !== 'key' && part.role !== 'callee').flatMap(printed);
  }
  return node.kind === 'name' || node.kind === 'member' || (node.kind === 'call' && !child(node, 'argument'))
    ? [node]
    : [];
}

function isCaught(node: Node): boolean {
  return !!bindingOf(node)?.definitions.some(({ kind }) => kind === 'caught');
}

export const loggedSecret = sourceTool(
  'logged-secret',
  'Finds a variable that is named as a credential among the arguments of a logging call. Captures `$name` and `$logger`.',
  (program, code) =>
    code.all('call').flatMap((call) => {
      const callee = child(call, 'callee');
      const logs =
        callee?.kind === 'name'
          ? BARE_LOGGER.test(call.name ?? '')
          : LEVEL.test(call.name ?? '') && LOGGER.test(dottedName(child(callee, 'object')) ?? '');
      const secret =
        logs &&
        children(call, 'argument')
          .flatMap(printed)
          .find((node) => SECRET.test(node.name ?? '') && !ABOUT_A_SECRET.test(node.name ?? '') && !isCaught(node));
      return secret && callee
        ? {
            line: secret.line,
            certainty: 'likely' as const,
            captures: { name: excerpt(program, secret), logger: excerpt(program, callee) },
          }
        : [];
    }),
);

import { child, children, enclosing, excerpt, find, functionName, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { programTool } from './program-tool.ts';

const DOMAIN = /^(https?:\/\/)?([a-z\d-]+\.)+(com|org|net|io|dev|edu|gov|co|app|cloud)$/i;
const SEARCH = /^(includes?\??|contains|indexOf|(starts?|ends?)_?with\??|has(Prefix|Suffix))$/i;

/** The text that is searched and what is sought, however the language spells the search. */
function searchOf(node: Node): [Node | undefined, Node | undefined] {
  if (node.kind === 'binary')
    return /^(not )?in$/.test(node.op ?? '') ? [child(node, 'right'), child(node, 'left')] : [undefined, undefined];
  const [first, second] = SEARCH.test(node.name ?? '') ? children(node, 'argument') : [];
  return receiverOf(node)?.name === 'strings' ? [first, second] : [receiverOf(node), first];
}

export const looseHostCheck = programTool(
  'loose-host-check',
  'Finds a host that is checked by a part of its text. Captures `$address` and `$host`.',
  (program) =>
    [...program.all('call'), ...program.all('binary')].flatMap((node) => {
      const [address, host] = searchOf(node);
      if (
        !address ||
        !host ||
        !/(url|uri|host(name)?|origin|referr?er|href|netloc|domain)\W*$/i.test(excerpt(program, address))
      )
        return [];
      const isSuffix = /end|suffix/i.test(node.name ?? '');
      const isListed =
        host.kind === 'name' &&
        /domain|host|origin/i.test(host.name ?? '') &&
        /allow|trust|white|valid|permit/i.test(textOf(program, enclosing(node, 'function') ?? node).slice(0, 2000));
      const dotted = (): boolean =>
        /["'`]\./.test(textOf(program, enclosing(node, 'if', 'return') ?? node).slice(0, 400));
      if (!(host.kind === 'string' && DOMAIN.test(host.value ?? '')) && !(isListed && isSuffix && !dotted())) return [];
      return {
        line: node.line,
        certainty: 'likely' as const,
        captures: { address: excerpt(program, address), host: excerpt(program, host) },
      };
    }),
);

export const partialSchemeCheck = programTool(
  'partial-scheme-check',
  'Finds a test for `javascript:` addresses that lets `data:` through. Captures `$missing`.',
  (program) =>
    [...program.all('string'), ...program.all('regex')].flatMap((literal) => {
      if (!/^[\^(?:\\s*]*javascript\)?:?$|^[\^(?:\\s*]*javascript\|/i.test(literal.value ?? '')) return [];
      const test = literal.parent;
      const isTest =
        test?.kind === 'binary'
          ? /==|!=/.test(test.op ?? '')
          : SEARCH.test(test?.name ?? '') || /^(test|match)$/.test(test?.name ?? '');
      if (!isTest || !literal.value?.includes(':')) return [];
      const scope = enclosing(literal, 'function', 'file');
      const missing = ['data', 'vbscript'].filter(
        (scheme) => !find(scope, (node) => !!node.value?.toLowerCase().includes(scheme)),
      );
      return missing.includes('data')
        ? {
            line: literal.line,
            certainty: 'likely' as const,
            captures: { missing: missing.map((it) => `${it}:`).join(' and ') },
          }
        : [];
    }),
);

export const looseRedirectCheck = programTool(
  'loose-redirect-check',
  'Finds an address that is taken to be local because it starts with a slash. Captures `$address`.',
  (program) =>
    program.all('call').flatMap((call) => {
      const [address, prefix] = searchOf(call);
      if (!address || prefix?.value !== '/' || !/start|prefix/i.test(call.name ?? '')) return [];
      const scope = enclosing(call, 'function');
      const about = `${excerpt(program, address)} ${scope ? functionName(scope) : ''}`;
      if (!scope || !/redirect|return_?(to|url)|next_?url|(safe|local)_?url/i.test(about)) return [];
      const looksFurther = find(
        scope,
        (node) => !!node.value?.includes('\\') || /match|^test$|parse|^URL$/i.test(node.name ?? ''),
      );
      return looksFurther
        ? []
        : { line: call.line, certainty: 'likely' as const, captures: { address: excerpt(program, address) } };
    }),
);

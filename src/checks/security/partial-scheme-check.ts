import { enclosing, find } from '../../syntax/nodes.ts';
import { sourceTool } from '../match.ts';
import { SEARCH } from './text-search.ts';

export const partialSchemeCheck = sourceTool(
  'partial-scheme-check',
  'Finds a test for `javascript:` addresses that lets `data:` through. Captures `$missing`.',
  (_, code) =>
    [...code.all('string'), ...code.all('regex')].flatMap((literal) => {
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

import { isInApplication } from '../../frameworks/application.ts';
import type { Node } from '../../languages/program.ts';
import { moduleOf } from '../../project/index.ts';
import { enclosing, find } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { NO_ARGUMENTS } from '../match.ts';
import type { Match, SourceTool } from '../tool.ts';
import { SEARCH } from './text-search.ts';

function testsForScript({ value = '', parent: test }: Node): boolean {
  if (!/^[\^(?:\\s*]*javascript\)?:?$|^[\^(?:\\s*]*javascript\|/i.test(value) || !value.includes(':')) return false;
  return test?.kind === 'binary'
    ? /==|!=/.test(test.op ?? '')
    : SEARCH.test(test?.name ?? '') || /^(test|match)$/.test(test?.name ?? '');
}

export const partialSchemeCheck: SourceTool = {
  name: 'partial-scheme-check',
  description: 'Finds a test for `javascript:` addresses that lets `data:` through. Captures `$missing`.',
  args: NO_ARGUMENTS,
  find(source) {
    const module = moduleOf(source);
    if (!module) return [];
    const code = changedCode(source);
    return [...code.all('string'), ...code.all('regex')].filter(testsForScript).flatMap((literal): Match | [] => {
      const scope = enclosing(literal, 'function', 'file');
      const missing = ['data', 'vbscript'].filter(
        (scheme) => !find(scope, (node) => !!node.value?.toLowerCase().includes(scheme)),
      );
      if (!missing.includes('data')) return [];
      return {
        line: literal.line,
        // An application's test is mostly for its links, and browsers do not follow a link to a `data:` address.
        certainty: isInApplication(module) ? 'suspected' : 'likely',
        question: 'Is an address that passes this test loaded in a frame, an object or a script?',
        captures: { missing: missing.map((it) => `${it}:`).join(' and ') },
      };
    });
  },
};

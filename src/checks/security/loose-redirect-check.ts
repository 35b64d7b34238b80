import type { Node } from '../../languages/program.ts';
import { argumentsOf, isCall } from '../../semantic/expressions.ts';
import { enclosing, excerpt, find, functionName } from '../../syntax/nodes.ts';
import { sourceTool } from '../match.ts';
import { searchOf } from './text-search.ts';

export const looseRedirectCheck = sourceTool(
  'loose-redirect-check',
  'Finds an address that is taken to be local because it starts with a slash. Captures `$address`.',
  (program, code) =>
    code.all('call').flatMap((call) => {
      const [address, prefix] = searchOf(call);
      if (!address || prefix?.value !== '/' || !/start|prefix/i.test(call.name ?? '')) return [];
      const scope = enclosing(call, 'function');
      const about = `${excerpt(program, address)} ${scope ? functionName(scope) : ''}`;
      // The flow analysis reports a lone test for `/`, and trusts one for `//`.
      const sendsThere = (node: Node): boolean =>
        isCall(node, /redirect/i) && argumentsOf(node).some(({ name }) => !!name && name === address.name);
      const isTrusted = find(scope, ({ value }) => value === '//') && find(scope, sendsThere);
      if (!scope || !(isTrusted || /redirect|return_?(to|url)|next_?url|(safe|local)_?url/i.test(about))) return [];
      const looksFurther = find(
        scope,
        (node) => !!node.value?.includes('\\') || /match|^test$|parse|^URL$/i.test(node.name ?? ''),
      );
      return looksFurther
        ? []
        : { line: call.line, certainty: 'likely' as const, captures: { address: excerpt(program, address) } };
    }),
);

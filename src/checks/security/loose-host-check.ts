import { enclosing, excerpt, textOf } from '../../syntax/nodes.ts';
import { sourceTool } from '../match.ts';
import { searchOf } from './text-search.ts';

const DOMAIN = /^(https?:\/\/)?([a-z\d-]+\.)+(com|org|net|io|dev|edu|gov|co|app|cloud)$/i;

export const looseHostCheck = sourceTool(
  'loose-host-check',
  'Finds a host that is checked by a part of its text. Captures `$address` and `$host`.',
  (program, code) =>
    [...code.all('call'), ...code.all('binary')].flatMap((node) => {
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

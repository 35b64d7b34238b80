import { handlerModel } from '../../frameworks/names.ts';
import type { Node } from '../../languages/program.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { isAsync } from '../../semantic/functions.ts';
import { child, functionName } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { isScript, matchAt } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import { libraryCall } from '../shared/library-calls.ts';
import type { Match } from '../tool.ts';

/** Other work waits for the same thread. In JavaScript that holds of any function, but matters only in a server. */
function sharesItsThread(fn: Node): boolean {
  if (isScript(fn)) return fn.kind === 'function' && !!handlerModel(fn);
  return (isAsync(fn) || fn.modifiers.includes('suspend')) && !/^main$/i.test(fn.name ?? '');
}

function blockingAt(node: Node, path: string): Match[] {
  const hit = node.role === 'callee' || node.parent?.kind === 'await' ? undefined : libraryCall(node, 'blocks');
  const fn = unitOf(node);
  if (!hit || hit.guess || !sharesItsThread(fn)) return [];
  const name = functionName(fn);
  return [
    matchAt(
      node,
      { call: child(node, 'callee') ?? node, function: name ? `\`${name}\`` : 'this handler' },
      { cause: `${path} ${node.name}` },
    ),
  ];
}

export const blockingCall = moduleTool(
  'blocking-call',
  'An async function or a request handler calls something that blocks its thread.',
  ({ program, source, path }) => {
    const code = changedCode(source);
    if (!code.mentions(isScript(program.root) ? /Sync\b/ : /\b(async|suspend)\b/)) return [];
    const nodes = [...code.all('call'), ...(program.language === 'csharp' ? code.all('member') : [])];
    return nodes.flatMap((node) => blockingAt(node, path));
  },
);

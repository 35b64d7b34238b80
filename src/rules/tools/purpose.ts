import * as v from 'valibot';
import { child, children, find, functionName } from '../../syntax/nodes.ts';
import type { Node } from '../../syntax/program.ts';
import type { SourceTool } from '../tool.ts';

const Arguments = v.strictObject({ words: v.array(v.string()), except: v.optional(v.array(v.string()), []) });

/** A longer function does other things too, so its name says little about one call. */
const SHORT_FUNCTION = 20;

export const purpose: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'purpose',
  description:
    'Calls whose argument, result or short function is named with one of the `words` and none in `except`. Captures `$purpose`.',
  args: Arguments,
  find({ program }, { words, except }) {
    const mentions = (name: string | undefined, list: string[]): boolean => {
      const spaced = ` ${(name ?? '').replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/[\W_]+/g, ' ')} `.toLowerCase();
      return list.some((word) => spaced.includes(` ${word} `) || spaced.includes(` ${word}s `));
    };
    return (program?.all('call') ?? []).flatMap((call) => {
      const names = namesAround(call, (name) => mentions(name, words));
      const name = names.find((each) => mentions(each, words));
      return name && !names.some((each) => mentions(each, except))
        ? [{ line: call.line, captures: { purpose: name } }]
        : [];
    });
  },
};

function namesAround(call: Node, wanted: (name: string | undefined) => boolean): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  // `md5().update(password)` names its data further along the chain.
  for (let link: Node | undefined = call; link; link = link.role === 'object' ? link.parent?.parent : undefined) {
    for (const argument of children(link, 'argument')) {
      if (argument.endLine > link.line + 2) continue;
      names.push(find(argument, (node) => node.kind !== 'string' && wanted(node.name))?.name);
    }
  }
  for (let outer = call.parent; outer; outer = outer.parent) {
    if (outer.endLine - outer.line > SHORT_FUNCTION) break;
    if (outer.kind === 'assign') names.push(child(outer, 'target')?.name);
    else if (outer.kind === 'pair') names.push(outer.name);
    else if (outer.kind === 'function') names.push(functionName(outer));
  }
  return names;
}

import * as v from 'valibot';
import { child, children, enclosing, find, functionName } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import { wordsOf } from '../match.ts';
import type { SourceTool } from '../tool.ts';

const Arguments = v.strictObject({ words: v.array(v.string()), except: v.optional(v.array(v.string()), []) });

/** A longer function does other things too, so its name says little about one call. */
const SHORT_FUNCTION = 20;

/** It is named for its event, and not for what it does. */
const HANDLER = /^(on|handle)[A-Z_]/;

export const purpose: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'purpose',
  description:
    'Calls whose argument, result or short function is named with one of the `words` and none in `except`. Captures `$purpose`.',
  args: Arguments,
  find({ program }, { words, except }) {
    return (program?.all('call') ?? []).flatMap((call) => {
      const name = purposeAmong(call, words);
      return name && !purposeAmong(call, except) ? [{ line: call.line, captures: { purpose: name } }] : [];
    });
  },
};

/** Whether a name holds one of these words or phrases, or its plural, in any style of spelling. */
export function hasWord(name: string | undefined, words: readonly string[]): boolean {
  const spaced = ` ${wordsOf(name)} `;
  return words.some((word) => spaced.includes(` ${word} `) || spaced.includes(` ${word}s `));
}

/** The name near a call that says, by one of these words, what it is for. */
export function purposeAmong(call: Node, words: readonly string[]): string | undefined {
  const wanted = (name: string | undefined): boolean => hasWord(name, words) && !HANDLER.test(name ?? '');
  return namesAround(call, wanted).find(wanted);
}

/** What a variable meets in the next few statements, as in `hash = md5(); hash.update(password)`. */
function namesBeside(assign: Node, wanted: (name: string | undefined) => boolean): (string | undefined)[] {
  const variable = child(assign, 'target')?.name;
  const block = enclosing(assign, 'block', 'file')?.children ?? [];
  const next = countWhile(block, ({ start }) => start <= assign.start);
  return block
    .slice(next, next + 3)
    .filter((statement) => statement.line === statement.endLine)
    .filter((statement) => find(statement, ({ kind, name }) => kind === 'name' && name === variable))
    .map((statement) => find(statement, ({ kind, name }) => kind !== 'string' && wanted(name))?.name);
}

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
    if (outer.kind === 'assign') names.push(child(outer, 'target')?.name, ...namesBeside(outer, wanted));
    else if (outer.kind === 'pair') names.push(outer.name);
    else if (outer.kind === 'function') names.push(functionName(outer));
  }
  return names;
}

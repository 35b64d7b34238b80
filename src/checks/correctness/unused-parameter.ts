import { namedFunctions } from '../../compare/functions.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, isThis } from '../../semantic/bindings.ts';
import { parametersOf } from '../../semantic/functions.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { child, children, find, functionName } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { NO_ARGUMENTS, judged, matchAt, wordsOf } from '../match.ts';
import { isUnread, readsOf } from '../shared/reads.ts';
import type { Match, Revision, RevisionTool } from '../tool.ts';

/** What a framework passes to every function of a kind. */
const SUPPLIED =
  /^\$?(ctx|context|req|request|res|response|next|e|ev|evt|event|sender|r|w|c|env|props|cls|self|app|args|opts|options|state)$/i;

/** It does something of its own, and its parameters are its own choice. */
function isOrdinary(fn: Node): boolean {
  const statements = statementsOf(child(fn, 'body')).filter(({ kind }) => kind !== 'string');
  const isStub = !statements.some(
    (statement) => statement.kind !== 'throw' && find(statement, (node) => node.kind === 'name' && !isThis(node)),
  );
  return (
    !isStub &&
    !child(fn, 'annotation') &&
    !fn.modifiers.some((word) => /^(override|virtual|open|default|operator)$/.test(word))
  );
}

function isIgnored(parameter: Node): boolean {
  const isPlain =
    !!parameter.name && parameter.modifiers.every((word) => /^(optional|keyword|final|const)$/.test(word));
  return (
    isPlain && !child(parameter, 'annotation') && !SUPPLIED.test(parameter.name ?? '') && isUnread(bindingOf(parameter))
  );
}

function hasFieldFor({ name }: Node, fn: Node): boolean {
  const isField = (node: Node): boolean => node.role === 'target' && wordsOf(node.name) === wordsOf(name);
  return !!find(declaringClass(fn) ?? fn, isField);
}

function ignoredIn(fn: Node, old: Node | undefined): Match[] {
  const name = functionName(fn);
  // A function in an object literal or in an argument has the parameters that its user dictates.
  if (!name || fn.role === 'argument' || /^(map|pair)$/.test(fn.parent?.kind ?? '')) return [];
  const isMethod = !!(declaringClass(fn) ?? child(fn, 'object'));
  const isConstructor = fn.modifiers.includes('constructor');
  const isGo = fn.program.language === 'go';
  const stores = isConstructor || (isMethod ? /^([sS]et|[wW]ith)[A-Z_]/.test(name) : isGo && /^New[A-Z]/.test(name));
  const ignored = old || stores ? parametersOf(fn).filter(isIgnored) : [];
  if (ignored.length === 0 || !isOrdinary(fn)) return [];
  // Not every language marks the methods that an interface dictates.
  const mayBeDictated = isGo ? isMethod && /^[A-Z]/.test(name) : !!child(declaringClass(fn), 'base');
  return ignored.flatMap((parameter) => {
    const [olds, news] = [children(old, 'parameter'), children(fn, 'parameter')];
    const renamed = olds.length === news.length ? olds[news.indexOf(parameter)] : undefined;
    const was = olds.find((each) => each.name === parameter.name) ?? renamed;
    const isAdded = !!old && olds.length < news.length;
    if (was ? readsOf(bindingOf(was)).length === 0 : old && !isAdded) return [];
    const how = was ? 'no longer uses' : isAdded ? 'never uses its new parameter' : 'never stores';
    // A framework or a factory may pass the same things to every constructor.
    const sure = isConstructor ? !!was || hasFieldFor(parameter, fn) : !mayBeDictated || (was ? !isGo : isAdded);
    return matchAt(
      parameter,
      { parameter: parameter.name ?? '', function: name, how },
      judged(sure, `Do the callers of \`${name}\` rely on \`${parameter.name}\`?`),
    );
  });
}

function compare({ before, after }: Revision): Match[] {
  const code = changedCode(after);
  const earlier = namedFunctions(before.program);
  return [...namedFunctions(after.program)].flatMap(([name, overloads]) => {
    const olds = earlier.get(name)?.length === overloads.length ? earlier.get(name) : undefined;
    return overloads.flatMap((fn, at) => (code.has(fn) ? ignoredIn(fn, olds?.[at]) : []));
  });
}

export const unusedParameter: RevisionTool = {
  name: 'unused-parameter',
  description: 'A function ignores a parameter that is new, meant to be stored, or was used before.',
  args: NO_ARGUMENTS,
  readsNew: true,
  compare,
};

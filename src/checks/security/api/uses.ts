import { append } from '../../../core/groups.ts';
import { memo } from '../../../core/memo.ts';
import { namesAt, subjectOf } from '../../../frameworks/match.ts';
import { extended, namesOf } from '../../../frameworks/names.ts';
import { meetsConditions } from '../../../frameworks/operands.ts';
import { type Name, type Pattern, PatternSet, lastWord } from '../../../frameworks/patterns.ts';
import type { Node, Program } from '../../../languages/program.ts';
import { isThis } from '../../../semantic/bindings.ts';
import { child, enclosing } from '../../../syntax/nodes.ts';
import type { Source } from '../../../syntax/source.ts';
import { type ChangedCode, changedCode } from '../../changed-code.ts';

/** A call, an assignment or a key that a pattern names. */
export interface Use {
  node: Node;
  pattern: Pattern;
}

/** A key also goes by the type or the call that it is given to, and a literal with a type counts as a call of it. */
function namesOfUse(node: Node): readonly Name[] {
  if (node.kind === 'map') return child(node, 'type') ? namesOf(node) : [];
  if (node.kind !== 'pair') return namesAt(node);
  const { parent } = node;
  const owner = parent?.kind === 'map' && parent.role === 'argument' && !child(parent, 'type') ? parent.parent : parent;
  return [...namesAt(node), ...(owner && node.name ? extended(namesOfUse(owner), `.${node.name}`) : [])];
}

/** A method of another object keeps its name under any alias, so only the rest need resolving. */
function lastWordsOf(node: Node): string[] {
  const subject = subjectOf(node);
  if (subject?.kind === 'member' && !isThis(child(subject, 'object'))) return [lastWord(subject.name ?? '')];
  return (node.kind === 'pair' ? namesAt(node) : namesOfUse(node)).map(({ path }) => lastWord(path));
}

/** A file, or a part of one. */
type Code = Pick<Program, 'all'> | ChangedCode;

/** The changed code. An import or a constant outside the functions may change what any of them does. */
export const searchedIn = memo((source: Source): Code => {
  const code = changedCode(source);
  const isShared = (node: Node): boolean => node.kind === 'import' || !enclosing(node, 'function');
  return source.program && [...code.all('import'), ...code.all('assign')].some(isShared) ? source.program : code;
});

const byLastWord = memo((code: Code) => {
  const groups = new Map<string, Node[]>();
  for (const kind of ['call', 'pair', 'assign', 'map'] as const) {
    for (const node of code.all(kind)) {
      for (const word of new Set(node.declares ? [] : lastWordsOf(node))) append(groups, word, node);
    }
  }
  return groups;
});

const patternSetOf = memo((patterns: string[]) => new PatternSet().add(patterns, undefined, true));

function fits(node: Node, { use }: Pattern): boolean {
  if (node.kind === 'pair') return use === 'key';
  return node.kind === 'assign' ? use === 'assign' : use === 'call' || use === 'read';
}

/** What these flow patterns name in the code, in order. */
export function usesOf(code: Code, patterns: string[], namesFor = namesOfUse): Use[] {
  const set = patternSetOf(patterns);
  const nodes = new Set([...byLastWord(code)].flatMap(([word, group]) => (set.mayMatch(word) ? group : [])));
  return [...nodes]
    .sort((a, b) => a.start - b.start)
    .flatMap((node) => {
      const hit = set
        .match(namesFor(node))
        .find(({ pattern }) => fits(node, pattern) && meetsConditions(node, pattern));
      return hit ? { node, pattern: hit.pattern } : [];
    });
}

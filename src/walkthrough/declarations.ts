import { testsIn } from '../artifacts/tests.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { moduleOf } from '../project/index.ts';
import { exportTableOf } from '../project/resolve/imports.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { child, children, enclosing, functionName, textOf } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { parseType } from '../syntax/types.ts';
import { type OpenFile, isWholeSource } from './file.ts';
import { isSameCode } from './same-code.ts';

/** A function, a method or a type that is not local to a function. */
export interface Declaration {
  home: OpenFile;
  node: Node;
  /** `Cart.total`. */
  name: string;
  /** `total`. */
  ownName: string;
  /** `Cart`: its class, or the variable that holds its object. */
  owner: string | undefined;
}

/** One side is absent where it was added or removed. */
export interface DeclarationChange {
  before?: Declaration;
  after?: Declaration;
}

function nameOfHolder(holder: Node | undefined): string | undefined {
  const name = holder?.kind === 'assign' ? child(holder, 'target')?.name : holder?.name;
  return name === 'exports' ? undefined : name;
}

function ownerOf(node: Node): string | undefined {
  const receiver = child(child(node, 'object'), 'type')?.value;
  const table = enclosing(node, 'map');
  return (
    enclosing(node, 'class')?.name ??
    (receiver ? parseType(receiver).name : table && nameOfHolder(enclosing(table, 'assign')))
  );
}

function declarationsIn(home: OpenFile, program: Program | undefined): Declaration[] {
  if (!program) return [];
  const tests = new Set(program.language === 'rust' ? testsIn(program).map(({ node }) => node) : []);
  return [...program.all('class'), ...program.all('function')].flatMap((node) => {
    if (tests.has(node) || node.op === 'impl' || enclosing(node, 'function')) return [];
    // In `const total = cached(() => …)` the function goes by its variable.
    const ownName =
      node.kind === 'class'
        ? node.name
        : (functionName(node) ?? (child(node, 'body') && nameOfHolder(enclosing(node, 'pair', 'assign'))));
    const owner = node.kind === 'class' ? undefined : ownerOf(node);
    return ownName
      ? { home, node, ownName, owner, name: owner && owner !== ownName ? `${owner}.${ownName}` : ownName }
      : [];
  });
}

function parametersOf({ node }: Declaration): string {
  return children(node, 'parameter')
    .map((parameter) => withoutLayout(textOf(node.program, parameter)))
    .join();
}

/** Overloads are paired by their parameters. Of the rest, only a lone one on each side is known to be the same. */
function pairOverloads(olds: Declaration[], news: Declaration[]): Required<DeclarationChange>[] {
  const waiting = groupBy(olds, parametersOf);
  const unpaired: Declaration[] = [];
  const pairs = news.flatMap((after) => {
    const before = waiting.get(parametersOf(after))?.shift();
    if (!before) unpaired.push(after);
    return before ? { before, after } : [];
  });
  const [[before, another], [after, other]] = [[...waiting.values()].flat(), unpaired];
  return before && after && !another && !other ? [...pairs, { before, after }] : pairs;
}

/** A shorter body, such as a getter's, is no sign that two functions are one. */
const LEAST_BODY = 40;

/** By name; then in another class, or one that was renamed; then renamed, with the same body. */
const PAIRING_KEYS: ((declaration: Declaration) => string)[] = [
  ({ node, name }) => `${node.kind} ${name}`,
  ({ node, ownName }) => `${node.kind} ${ownName}`,
  ({ node }) => {
    const body = child(node, 'body');
    const code = body ? withoutLayout(textOf(node.program, body)) : '';
    return code.length < LEAST_BODY ? '' : `${node.kind} ${code}`;
  },
];

function changesIn(open: OpenFile): DeclarationChange[] {
  let olds = declarationsIn(open, open.file.status === 'copied' ? undefined : open.before.program);
  let news = declarationsIn(open, open.after.program);
  const pairs: Required<DeclarationChange>[] = [];
  for (const keyOf of PAIRING_KEYS) {
    const earlier = groupBy(olds, keyOf);
    earlier.delete('');
    for (const [key, group] of groupBy(news, keyOf)) pairs.push(...pairOverloads(earlier.get(key) ?? [], group));
    const paired = new Set(pairs.flatMap(({ before, after }) => [before, after]));
    [olds, news] = [olds.filter((each) => !paired.has(each)), news.filter((each) => !paired.has(each))];
  }
  return [
    ...pairs.filter(({ before, after }) => before.ownName !== after.ownName || !isSameCode(before.node, after.node)),
    ...news.map((after) => ({ after })),
    ...olds.map((before) => ({ before })),
  ];
}

interface Changes {
  changed: DeclarationChange[];
  /** Functions that went to another file, with the same code. */
  moved: Required<DeclarationChange>[];
}

/** The declarations of the source code that differ. */
export const declarationChanges = memo((files: OpenFile[]): Changes => {
  const all = files.filter(isWholeSource).flatMap(changesIn);
  const removed = groupBy(
    all.flatMap(({ before, after }) => (before && !after ? before : [])),
    ({ ownName }) => ownName,
  );
  const paired = new Set<Declaration | undefined>();
  const moved = all.flatMap(({ before: earlier, after }) => {
    if (earlier || after?.node.kind !== 'function') return [];
    const isOrigin = (old: Declaration): boolean =>
      !paired.has(old) && old.home !== after.home && isSameCode(old.node, after.node);
    const before = removed.get(after.ownName)?.find(isOrigin);
    if (before) paired.add(before).add(after);
    return before ? { before, after } : [];
  });
  return { changed: all.filter(({ before, after }) => !paired.has(before ?? after)), moved };
});

function isExported(node: Node, name: string, source: Source): boolean {
  const module = moduleOf(source);
  const table = module && exportTableOf(module);
  const objects = [table?.whole, ...(table?.spread ?? [])].flatMap((each) =>
    each?.kind === 'map' ? each.children : each,
  );
  const offered = [...objects, ...(table?.named.values() ?? [])];
  return Boolean(table?.named.has(name)) || offered.some((each) => each === node || each?.name === name);
}

/** Whether code outside its file may use it. `source` is the version that holds it. */
export function isPublic(node: Node, name: string, source: Source): boolean {
  const holder = node.role === 'value' && node.parent ? node.parent : node;
  const outer = enclosing(node, 'class');
  const { modifiers } = holder;
  if (node.role === 'argument' || modifiers.some((word) => word === 'private' || word === 'protected')) return false;
  if (/^#|^_(?!_init__$|_construct$)/.test(name)) return false;
  switch (traitsOf(node).family) {
    case 'javascript':
      return outer ? isExported(outer, outer.name ?? '', source) : isExported(node, name, source);
    case 'go':
      return /^[A-Z]/.test(name);
    case 'rust':
      return modifiers.some((word) => word.startsWith('pub')) || outer?.op === 'trait' || outer?.op === 'enum';
    case 'java':
    case 'csharp':
      return modifiers.includes('public') || outer?.op === 'interface' || outer?.op === 'enum';
    case 'ruby':
      return !node.parent?.children.some(
        (each) => each.start < node.start && each.kind === 'name' && /^(private|protected)$/.test(each.name ?? ''),
      );
    case 'c':
      return Boolean(outer) || !modifiers.includes('static');
    default:
      return true;
  }
}

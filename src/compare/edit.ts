import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { shortHash } from '../core/hash.ts';
import { countWhile } from '../core/order.ts';
import type { Node } from '../languages/program.ts';
import { type Binding, bindingOf } from '../semantic/bindings.ts';
import { withoutAssertion } from '../semantic/expressions.ts';
import { composeKey } from '../semantic/keys.ts';
import { isStatement } from '../semantic/statements.ts';
import { nodesOf } from '../semantic/uses.ts';
import { contains, enclosing, textOf } from '../syntax/nodes.ts';
import { headLineOf, runsOf } from '../change/lines.ts';
import { renamedBindings } from './renames.ts';
import type { RoutinePair } from './routines.ts';

/** Slots among more siblings than this, or further away in lines, are not compared. */
const WIDEST_SLOT = 12;

function comparable(routine: Node): Node[] {
  return nodesOf(routine).filter((node) => withoutAssertion(node) === node);
}

/** A named function outside any other has an edit of its own, so the edit of its file takes it as a whole. */
function isDeclaration(node: Node): boolean {
  return node.kind === 'function' && !!node.name && !enclosing(node, 'function');
}

/** The kinds of the nodes around a node, up to its function. */
function nestingOf(node: Node): string {
  let kinds = '';
  for (let outer = node.parent; outer && outer.kind !== 'function'; outer = outer.parent) kinds += outer.kind;
  return kinds;
}

/** The two versions of one routine, matched node by node. */
export class Edit {
  readonly before: Node;
  readonly after: Node;
  readonly file: ChangedFile;
  /** Every file of the change. */
  readonly siblings: readonly ChangedFile[];
  /** The changed file whose base held the routine. */
  readonly origin: ChangedFile;
  /** Nodes with no counterpart. A node is among them as soon as anything inside it differs. */
  readonly removed: Node[];
  readonly added: Node[];
  private readonly counterparts = new Map<Node, Node>();
  private readonly keys = new Map<Node, string>();
  private readonly renames: Map<Binding, string>;
  /** It stayed where it was, so the diff's lines say what became of each of its own. */
  private readonly inPlace: boolean;
  private headByKey: Map<string, Node[]> | undefined;
  private headBySlot: Map<string, Node[]> | undefined;
  private keptInOrder: Node[] | undefined;

  constructor({ before, after, origin }: RoutinePair, file: ChangedFile, siblings: readonly ChangedFile[]) {
    [this.before, this.after, this.origin, this.file, this.siblings] = [before, after, origin, file, siblings];
    const { line } = headLineOf(runsOf(file), before.line);
    this.inPlace = origin === file && (before.kind === 'file' || (line >= after.line - 1 && line <= after.endLine));
    this.renames = renamedBindings(before, after);
    const [olds, news] = [comparable(before), comparable(after)];
    // First nodes on unchanged lines, then statements that are nested alike, and then the rest. Large nodes go first, so
    // that a small one cannot take a part of another's counterpart.
    const placed = (node: Node): string | undefined => {
      const head = headLineOf(runsOf(file), node.line);
      return head.changed ? undefined : `${head.line} ${this.keyOf(node)}`;
    };
    if (this.inPlace) this.match(olds, news, placed, (node) => `${node.line} ${this.keyOf(node)}`);
    const rest = olds
      .filter((node) => !this.isKept(node))
      .sort((one, other) => other.end - other.start - (one.end - one.start));
    const nested = (node: Node): string | undefined =>
      isStatement(node) ? `${nestingOf(node)} ${this.keyOf(node)}` : undefined;
    this.match(rest, news, nested, nested);
    this.match(rest, news, this.keyOf, this.keyOf);
    this.removed = olds.filter((node) => !this.isKept(node));
    this.added = news.filter((node) => !this.isKept(node));
  }

  /** Equal for the same code on either side, apart from layout, `?.` and renamed variables. */
  readonly keyOf = (node: Node | undefined): string => {
    if (!node) return '';
    let key = this.keys.get(node);
    if (key === undefined && isDeclaration(node)) this.keys.set(node, (key = shortHash(textOf(node.program, node))));
    if (key === undefined) {
      const binding = this.renames.size > 0 && node.kind !== 'member' ? bindingOf(node) : undefined;
      this.keys.set(node, (key = composeKey(node, this.keyOf, binding && this.renames.get(binding))));
    }
    return key;
  };

  /** Code of the base cannot be put back as it was, since it may use an old name. */
  get hasRenames(): boolean {
    return this.renames.size > 0;
  }

  /** The same code on the other side. */
  counterpart(node: Node | undefined): Node | undefined {
    return node && this.counterparts.get(withoutAssertion(node));
  }

  readonly isKept = (node: Node | undefined): boolean => !!this.counterpart(node);

  /** Every place in the head where an expression of either side stands. */
  inHead(value: Node): Node[] {
    this.headByKey ??= groupBy(comparable(this.after), this.keyOf);
    return this.headByKey.get(this.keyOf(value)) ?? [];
  }

  /** The line of the head at which a node of the base stood. */
  headLine(node: Node): number {
    if (this.inPlace) return Math.min(headLineOf(runsOf(this.origin), node.line).line, this.after.endLine);
    this.keptInOrder ??= comparable(this.before)
      .filter(this.isKept)
      .sort((one, other) => one.start - other.start);
    const next = this.keptInOrder[countWhile(this.keptInOrder, ({ start }) => start < node.end)];
    return this.counterpart(this.isKept(node) ? node : next)?.line ?? this.after.endLine;
  }

  /** What stands where a removed node stood: new code, or a part of that node. */
  replacementsOf(node: Node): Node[] {
    if ((node.parent?.children.length ?? 0) > WIDEST_SLOT) return [];
    this.headBySlot ??= groupBy(
      [this.after, ...this.added]
        .flatMap((outer) => (outer.children.length > WIDEST_SLOT ? [] : outer.children))
        .sort((one, other) => one.line - other.line),
      (inner) => this.slotOf(inner),
    );
    const all = this.headBySlot.get(this.slotOf(node)) ?? [];
    const line = this.headLine(node);
    const from = countWhile(all, (other) => other.line < line - WIDEST_SLOT);
    return all
      .slice(from, from + WIDEST_SLOT)
      .filter((other) => other.line <= line + WIDEST_SLOT && contains(node, this.counterparts.get(other) ?? node));
  }

  /** The counterpart of `inner`, when it now stands in the very place of `wrapper`. */
  unwrapped(wrapper: Node, inner: Node | undefined): Node | undefined {
    const kept = this.counterpart(inner);
    return kept && this.replacementsOf(wrapper).includes(kept) ? kept : undefined;
  }

  /** Where a node stands among code that is not itself a body: equal for a node and for what replaced it. */
  private slotOf(node: Node): string {
    const outer = node.parent;
    if (!outer) return '';
    const beside = outer.children.map((inner) =>
      inner === node ? '_' : /^(then|else|body)$/.test(inner.role ?? '') ? '' : this.keyOf(inner),
    );
    return `${outer.kind} ${outer.kind === 'function' ? '' : outer.name} ${node.role} ${beside.join()}`;
  }

  private match(
    olds: Node[],
    news: Node[],
    keyBefore: (node: Node) => string | undefined,
    keyAfter: (node: Node) => string | undefined,
  ): void {
    const waiting = groupBy(news.toReversed(), (node) => (this.isKept(node) ? undefined : keyAfter(node)));
    for (const older of olds) {
      const candidates = this.isKept(older) ? undefined : waiting.get(keyBefore(older) ?? '');
      let newer = candidates?.pop();
      while (newer && this.isKept(newer)) newer = candidates?.pop();
      if (newer) this.join(older, newer);
    }
  }

  private join(older: Node, newer: Node): void {
    if (!this.isKept(older) && !this.isKept(newer)) this.counterparts.set(older, newer).set(newer, older);
    if (isDeclaration(older)) return;
    older.children.forEach((inner, index) => {
      const other = newer.children[index];
      if (other) this.join(withoutAssertion(inner), withoutAssertion(other));
    });
  }
}

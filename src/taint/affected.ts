import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { shortHash } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import { isSchema } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, referencesOf } from '../project/index.ts';
import { definitionsBy } from '../semantic/bindings.ts';
import { parametersOf } from '../semantic/functions.ts';
import { child, excerpt, functionName } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { realCallersOf } from './callers.ts';
import { type Edits, baseOf, changedFile, editsOf, isEdited, linesOf } from './edits.ts';
import { remember } from './remember.ts';
import { familiesIn, familyOf, inputsAt, nodesIn } from './sinks.ts';
import { withChecks } from './state.ts';
import { trace } from './trace.ts';
import { type Checked, UNCHECKED, type Value, allTaints, isSource } from './value.ts';
import { verdictOf } from './verify.ts';

/** The part of the program in which a change to one file can have opened a path. */
export interface Affected {
  /** The edited functions, in the head and in the base. */
  edited: Site[];
  before: Site[];
  /** The functions, in any file, that rely on something which the change edited. */
  relying: Site[];
  /** Whether a call or a sink in an edited function gets other data than it did. */
  differs(node: Node): boolean;
}

const MAX_READERS = 12;
/** The callers of a longer function are not searched when it changes. */
const MAX_SANITISER_LINES = 80;
const MAX_OUTLINE_DEPTH = 6;
const NAME_WIDTH = 120;

/** The functions that hold an edit, and the code outside them if it holds one. */
function editedIn(module: Module, edits: Edits): Site[] {
  const { program } = module;
  const edited = program.all('function').filter((node) => familyOf(node) === node && isEdited(node, edits));
  const isOutside = (line: number): boolean => !edited.some((node) => node.line < line && line < node.endLine);
  const root = [...edits.own, ...edits.beside].some(isOutside) ? [program.root] : [];
  return [...edited, ...root].map((node) => ({ module, node }));
}

/** The readers of a field that is given untrusted data, and of a variable of the file whose value was edited. */
function readersIn(analysis: Analysis, module: Module, edits: Edits): Site[] {
  const readers = module.program
    .all('assign')
    .filter((node) => isEdited(node, edits) && child(node, 'value')?.kind !== 'function')
    .flatMap((assign) => {
      const wasThere = linesOf(assign).some((line) => edits.beside.has(line));
      const isUntrusted = (): boolean => allTaints(analysis.valueOf(module, assign)).some(isSource);
      return definitionsBy(assign).filter(
        ({ binding }) =>
          binding.unit.kind === 'file' && ((wasThere && familyOf(assign).kind === 'file') || isUntrusted()),
      );
    })
    .flatMap(({ binding }) => binding.references.map(familyOf));
  return [...new Set(readers)].slice(0, MAX_READERS).map((node) => ({ module, node }));
}

/** Equal where the data is, as far as one file tells. So most edits need no other file to be read. */
class Outlines {
  private readonly calls = new Map<Node, string>();

  constructor(
    private readonly analysis: Analysis,
    private readonly module: Module,
  ) {}

  ofChecks({ cleaned, doubted, pending }: Checked): string {
    return `${cleaned} ${doubted} ${pending.map(({ call, outcome }) => `${call.name} ${outcome}`)}`;
  }

  ofValue(value: Value, depth = 0): string {
    const parts = allTaints(value).map((taint) => {
      const { kind, origin, fields, doubt, lead } = taint;
      const from = kind === 'result' ? this.ofNode(origin, depth + 1) : excerpt(origin.program, origin, NAME_WIDTH);
      return `${kind} ${from} ${fields} ${doubt} ${lead?.slice(-40)} ${this.ofChecks(taint)}`;
    });
    return parts.join();
  }

  /** Of a call or a sink, with all that it is given. */
  ofNode(node: Node, depth = 0): string {
    const known = this.calls.get(node);
    if (known !== undefined || depth > MAX_OUTLINE_DEPTH) return known ?? '';
    this.calls.set(node, '');
    const inputs = inputsAt(node).map((input) => this.ofValue(this.analysis.valueOf(this.module, input), depth));
    const outline = shortHash(excerpt(node.program, node, NAME_WIDTH) + inputs.join(';'));
    this.calls.set(node, outline);
    return outline;
  }

  ofFunction(node: Node): string {
    const { result, checks } = this.analysis.summaryOf({ module: this.module, node });
    const tested = Object.values(checks).map((known) => [...(known?.values() ?? [])].map((it) => this.ofChecks(it)));
    return this.ofValue(result) + tested.join(';');
  }
}

/** What a function does to keep its callers safe: for each parameter, what it checks and what its result is safe for. */
function protectionOf(analysis: Analysis, site: Site): number[] {
  const { result, checks } = analysis.summaryOf(site);
  const flows = trace(analysis, result, site.module, undefined, {
    mask: 0,
    readsObjects: true,
    stopsAtParameters: true,
    depth: 2,
  });
  const safeFor = (picked: typeof flows): number =>
    picked.reduce((mask, flow) => {
      const checked = verdictOf(analysis, flow.pending);
      return flow.doubt === 2 ? mask : mask & (flow.cleaned | flow.doubted | checked.cleaned | checked.doubted);
    }, ~0);
  const byParameter = parametersOf(site.node).flatMap((parameter) => [
    safeFor(flows.filter(({ origin }) => origin === parameter)),
    ...[checks.returns, checks.true, checks.false].map((known) => {
      const found = withChecks({ ...UNCHECKED, key: `argument@${parameter.start}`, fields: [] }, known ?? new Map());
      const inner = verdictOf(analysis, found.pending);
      return found.cleaned | found.doubted | inner.cleaned | inner.doubted;
    }),
  ]);
  return [safeFor(flows.filter(({ kind }) => kind !== 'parameter')), ...byParameter];
}

/** The functions, in any file, that rely on a sanitiser, a check or a schema which the change has weakened. */
function dependants(head: Analysis, base: Analysis, edited: Site[], before: Site[]): Site[] {
  const weakened = edited.filter((site) => {
    const isShort = site.node.endLine - site.node.line <= MAX_SANITISER_LINES;
    const name = site.node.kind === 'function' && isShort && functionName(site.node);
    const old = name && before.find(({ node }) => node.kind === 'function' && functionName(node) === name);
    if (
      !old ||
      new Outlines(head, site.module).ofFunction(site.node) === new Outlines(base, old.module).ofFunction(old.node)
    )
      return false;
    const now = protectionOf(head, site);
    return protectionOf(base, old).some((mask, at) => (mask & ~(now[at] ?? ~0)) !== 0);
  });
  const calls = weakened.flatMap((site) => realCallersOf(site).items);
  // One more step, for a wrapper around the sanitiser.
  const wrappers = calls.filter(({ node }) => node.parent?.kind === 'return' || node.role === 'body');
  const outer = wrappers.flatMap(({ module, node }) => realCallersOf({ module, node: familyOf(node) }).items);
  const uses = [...calls, ...outer, ...edited.flatMap(usesOfEditedSchemas)];
  return [...new Map(uses.map(({ module, node }) => [familyOf(node), { module, node: familyOf(node) }])).values()];
}

function usesOfEditedSchemas({ module, node }: Site): Site[] {
  const file = changedFile(module);
  if (node.kind !== 'file' || !file) return [];
  const { beside } = editsOf(file).head;
  const edited = node.children.filter((it) => it.kind === 'assign' && linesOf(it).some((line) => beside.has(line)));
  const schemas = edited.filter((it) => isSchema({ module, node: child(it, 'value') ?? it }));
  return schemas.flatMap((it) => referencesOf({ module, node: it }).items.slice(0, MAX_READERS));
}

function findAffected(head: Analysis, base: Analysis, module: Module, file: ChangedFile): Affected {
  const old = baseOf(module);
  if (!old) {
    const edited = familiesIn(module.program).map((node) => ({ module, node }));
    return { edited, before: [], relying: [], differs: () => true };
  }
  const edits = editsOf(file);
  const [edited, before] = [editedIn(module, edits.head), editedIn(old, edits.base)];
  // Only a function that lost a line can have lost a check.
  const losing = before.filter(({ node }) => isEdited(node, { own: edits.base.own, beside: new Set() }));
  const [now, then] = [new Outlines(head, module), new Outlines(base, old)];
  const byName = (sites: Site[]): Map<string, Node[]> =>
    groupBy(
      sites.flatMap(({ node }) => nodesIn(node)),
      ({ kind, name }) => `${kind} ${name}`,
    );
  const [nodesNow, nodesThen] = [byName(edited), byName(before)];
  const counts = new Map<string, Map<string, number>>();
  const surplusOf = (name: string): Map<string, number> => {
    const [mine, theirs] = [
      groupBy(nodesNow.get(name) ?? [], (it) => now.ofNode(it)),
      groupBy(nodesThen.get(name) ?? [], (it) => then.ofNode(it)),
    ];
    return new Map([...mine].map(([outline, nodes]) => [outline, nodes.length - (theirs.get(outline)?.length ?? 0)]));
  };
  const differs = (node: Node): boolean => {
    const name = `${node.kind} ${node.name}`;
    return (
      edits.head.own.has(node.line) || (remember(counts, name, () => surplusOf(name)).get(now.ofNode(node)) ?? 1) > 0
    );
  };
  return {
    edited,
    before,
    differs,
    relying: [...readersIn(head, module, edits.head), ...dependants(head, base, edited, losing)],
  };
}

const known = memo<Analysis, WeakMap<Module, Affected>>(() => new WeakMap());

export function affectedBy(head: Analysis, base: Analysis, module: Module, file: ChangedFile): Affected {
  return remember(known(head), module, () => findAffected(head, base, module, file));
}

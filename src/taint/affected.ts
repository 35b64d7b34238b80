import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { shortHash } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import { isSchema } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { cached } from '../project/cache.ts';
import { type Module, type Site, referencesOf } from '../project/index.ts';
import { definitionsBy, unitOf } from '../semantic/bindings.ts';
import { calleeOf, parametersOf } from '../semantic/functions.ts';
import { child, contains, excerpt, functionName } from '../syntax/nodes.ts';
import { type Analysis, analysisFor } from './analysis.ts';
import { callersWithin } from './callers.ts';
import { type Edits, baseOf, editsOf, firstEditIn, isEdited, linesOf, twinInBase } from './edits.ts';
import { familiesIn, familyOf, inputsAt, nodesIn } from './families.ts';
import { isProduct, mayHoldInput, readsSource } from './inputs.ts';
import { EVERYTHING, type Selection } from './paths.ts';
import type { Matters } from './sinks.ts';
import { withChecks } from './state.ts';
import { trace } from './trace.ts';
import { type Checked, UNCHECKED, type Value, allTaints, isSource } from './value.ts';
import { verdictOf } from './verify.ts';

/** A function, and the nodes in it at which a path can have opened. */
export interface Part extends Selection {
  family: Site;
}

/** The part of the program in which a change to one file can have opened a path. */
export interface Affected {
  /** The edited functions, and those in any file that rely on something which the change edited. */
  parts: Part[];
  /** The same functions in the base. */
  earlier(): Site[];
}

const MAX_READERS = 12;
/** The callers of a longer function are not searched when it changes. */
const MAX_SANITISER_LINES = 80;
const MAX_OUTLINE_DEPTH = 6;
const NAME_WIDTH = 120;
const NO_LINES = new Set<number>();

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
function protectionOf(analysis: Analysis, site: Site, mayRead: (call: Site) => boolean): (number | undefined)[] {
  const { result, checks } = analysis.summaryOf(site);
  const options = { mask: 0, readsObjects: true, stopsAtParameters: true, depth: 2, steps: 120, mayRead };
  const flows = trace(analysis, result, site.module, undefined, options);
  const safeAfter = ({ cleaned, doubted, pending }: Checked): number => {
    const read = pending.filter(({ call }) => mayRead(analysis.siteOf(call)));
    const checked = verdictOf(analysis, read);
    return cleaned | doubted | checked.cleaned | checked.doubted;
  };
  const safeFor = (picked: typeof flows): number =>
    picked.reduce((mask, flow) => (flow.doubt === 2 ? mask : mask & safeAfter(flow)), ~0);
  const parameters = parametersOf(site.node).filter(mayHoldInput);
  // A result that is made of other data says nothing of a parameter. One that is always a constant replaces it.
  const isConstant = allTaints(result).length === 0 && result.text !== undefined;
  const resultFor = (parameter: Node): number | undefined => {
    const own = flows.filter(({ origin }) => origin === parameter);
    return own.length > 0 || isConstant ? safeFor(own) : undefined;
  };
  const byParameter = parameters.flatMap((parameter) => [
    resultFor(parameter),
    ...[checks.returns, checks.true, checks.false].map((known) =>
      safeAfter(withChecks({ ...UNCHECKED, key: `argument@${parameter.start}`, fields: [] }, known ?? new Map())),
    ),
  ]);
  return [safeFor(flows.filter(({ kind }) => kind !== 'parameter' && kind !== 'stored')), ...byParameter];
}

/** Whether a function keeps less from its callers than it did. */
function isWeakened(head: Analysis, base: Analysis, site: Site, old: Site): boolean {
  if (new Outlines(head, site.module).ofFunction(site.node) === new Outlines(base, old.module).ofFunction(old.node))
    return false;
  const [now, then] = [site, old].map(({ node }) => new Set(nodesIn(node).map(({ name }) => name)));
  // A function in another file that both sides call does the same for both.
  const mayRead = ({ module, node }: Site): boolean =>
    (module !== site.module && module !== old.module) ||
    !!calleeOf(node) ||
    now?.has(node.name) !== then?.has(node.name);
  const kept = protectionOf(head, site, mayRead);
  return protectionOf(base, old, mayRead).some((mask = 0, at) => (mask & ~(kept[at] ?? ~0)) !== 0);
}

/** The calls, in any file, of a sanitiser or a check which the change has weakened. */
function weakenedCalls(head: Analysis, edited: Site[], earlier: Earlier): Site[] {
  const weakened = edited.filter((site) => {
    const { node } = site;
    const isShort = node.kind === 'function' && node.endLine - node.line <= MAX_SANITISER_LINES;
    // Only a function that lost a line can have lost a check.
    const lostLine =
      isEdited(node, { own: NO_LINES, beside: earlier.removedBefore }) ||
      earlier.removedBefore.has(node.line) ||
      earlier.removedBefore.has(node.endLine + 1);
    const name =
      isShort && lostLine && (parametersOf(node).some(mayHoldInput) || readsSource(node)) && functionName(node);
    const old = name && earlier.edited.find((it) => it.node.kind === 'function' && functionName(it.node) === name);
    return !!old && isWeakened(head, earlier.analysis, site, old);
  });
  const callersOf = (site: Site): Site[] => callersWithin(head.budget, site)?.items ?? [];
  const calls = weakened.flatMap(callersOf);
  // One more step, for a wrapper around the sanitiser.
  const wrappers = calls.filter(({ node }) => node.parent?.kind === 'return' || node.role === 'body');
  return [...calls, ...wrappers.flatMap(({ module, node }) => callersOf({ module, node: familyOf(node) }))];
}

function usesOfEditedSchemas({ module, node }: Site, { beside }: Edits): Site[] {
  if (node.kind !== 'file') return [];
  const edited = node.children.filter((it) => it.kind === 'assign' && linesOf(it).some((line) => beside.has(line)));
  const schemas = edited.filter((it) => isSchema({ module, node: child(it, 'value') ?? it }));
  return schemas.flatMap((it) => referencesOf({ module, node: it }, { skipsTests: true }).items.slice(0, MAX_READERS));
}

/** The base of one changed file. It is parsed and analysed only as far as it is asked about. */
class Earlier {
  readonly removedBefore: Set<number>;
  private sites: Site[] | undefined;

  constructor(
    private readonly head: Analysis,
    private readonly file: ChangedFile,
  ) {
    this.removedBefore = editsOf(file).head.beside;
  }

  get analysis(): Analysis {
    return analysisFor(baseOf(this.head.home) ?? this.head.home, this.head.setup);
  }

  get edited(): Site[] {
    const old = baseOf(this.head.home);
    return (this.sites ??= old ? editedIn(old, editsOf(this.file).base) : []);
  }
}

/** Tells whether a call or a sink in an edited function gets other data than it did. */
function differing(head: Analysis, edited: Site[], earlier: Earlier, edits: Edits): Matters {
  const now = new Outlines(head, head.home);
  const nameOf = ({ kind, name }: Node): string => `${kind} ${name}`;
  const byName = memo((sites: Site[]) =>
    groupBy(
      sites.flatMap(({ node }) => nodesIn(node)),
      nameOf,
    ),
  );
  const outlinesOf = memo((analysis: Analysis) => new Outlines(analysis, analysis.home));
  const surplusOf = cached((name: string): Map<string, number> => {
    const mine = groupBy(byName(edited).get(name) ?? [], (it) => now.ofNode(it));
    const theirs = groupBy(byName(earlier.edited).get(name) ?? [], (it) => outlinesOf(earlier.analysis).ofNode(it));
    return new Map([...mine].map(([outline, nodes]) => [outline, nodes.length - (theirs.get(outline)?.length ?? 0)]));
  });
  return (node) => edits.own.has(node.line) || (surplusOf(nameOf(node)).get(now.ofNode(node)) ?? 1) > 0;
}

/** False for code that has run before the function's first edit, or whose function no edit lies in or around. */
function followsEdit(family: Node, edits: Edits): Matters {
  const firstEdit = cached((unit: Node): number => {
    const own = firstEditIn(unit, edits) ?? Infinity;
    const loops = unit.program.all('loop').filter((loop) => contains(unit, loop) && isEdited(loop, edits));
    return Math.min(own, loops[0]?.line ?? Infinity);
  });
  return (node) => unitOf(node) !== family || family.kind === 'file' || node.endLine >= firstEdit(family);
}

export function affectedBy(head: Analysis, file: ChangedFile): Affected {
  const { home: module } = head;
  if (file.oldPath === null) {
    const parts = familiesIn(module.program).map((node) => ({ family: { module, node }, ...EVERYTHING }));
    return { parts, earlier: () => [] };
  }
  const edits = editsOf(file).head;
  const [edited, earlier] = [editedIn(module, edits), new Earlier(head, file)];
  const matters = differing(head, edited, earlier, edits);
  const parts = edited.map((family) => ({ family, mayMatter: followsEdit(family.node, edits), matters }));
  if (!isProduct(module)) return { parts, earlier: () => earlier.edited };
  const uses = [...readersIn(head, module, edits), ...edited.flatMap((site) => usesOfEditedSchemas(site, edits))];
  const calls = weakenedCalls(head, edited, earlier);
  const relying = [...groupBy([...uses, ...calls], ({ node }) => familyOf(node))].map(([node, sites]): Part => {
    const start = Math.min(...sites.map((site) => (calls.includes(site) ? site.node.start : 0)));
    const family = { module: sites[0]?.module ?? module, node };
    return { family, mayMatter: ({ end }) => end > start, matters: () => true };
  });
  return {
    parts: [...parts, ...relying],
    earlier: () => [...earlier.edited, ...relying.flatMap(({ family }) => twinInBase(family) ?? [])],
  };
}

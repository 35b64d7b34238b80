import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { isSchema } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { cached } from '../project/cache.ts';
import { type Module, type Site, referencesOf } from '../project/index.ts';
import { definitionsBy, isWrite } from '../semantic/bindings.ts';
import { moduleLoadedBy } from '../semantic/names.ts';
import { child, find } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { type Edits, baseOf, editedBefore, editedIn, editsOf, isEdited, lostLine, twinInBase } from './edits.ts';
import { familiesIn, familyOf } from './families.ts';
import { isProduct, mayReadSource } from './inputs.ts';
import { getsOtherData } from './outlines.ts';
import { EVERYTHING, type Selection } from './paths.ts';
import { withinReachOfEdits } from './reach.ts';
import { allTaints, isSource } from './value.ts';
import { weakenedCalls } from './weakened.ts';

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
/** Of the calls and sinks that the change left alone. Each may take summaries on both sides. */
const MAX_COMPARED = 3000;

/** A text, a pattern or a list of them may be what a check elsewhere tests against. */
function isEditedConstant(assign: Node, edits: Edits): boolean {
  const value = child(assign, 'value');
  const isCode = (node: Node): boolean => node.kind === 'function' || (node.kind === 'call' && !!moduleLoadedBy(node));
  return (
    lostLine(assign, edits) &&
    familyOf(assign).kind === 'file' &&
    !find(value, isCode) &&
    !!find(value, ({ kind }) => kind === 'string' || kind === 'regex')
  );
}

/** The readers of a field that is given untrusted data, and of a constant of the file that was edited. */
function readersIn(analysis: Analysis, edits: Edits): Site[] {
  const { home: module } = analysis;
  const isUntrusted = (assign: Node): boolean =>
    mayReadSource(analysis, { module, node: familyOf(assign) }) &&
    allTaints(analysis.valueOf(module, assign)).some(isSource);
  const readers = module.program
    .all('assign')
    .filter((node) => isEdited(node, edits) && child(node, 'value')?.kind !== 'function')
    .flatMap((assign) =>
      definitionsBy(assign).filter(
        ({ binding }) => binding.unit.kind === 'file' && (isEditedConstant(assign, edits) || isUntrusted(assign)),
      ),
    )
    .flatMap(({ binding }) => binding.references.filter((it) => !isWrite(it)).map(familyOf))
    // The code outside all functions is compared with the base like any edited function.
    .filter((family) => family.kind !== 'file' || !editedIn(module).includes(family));
  return [...new Set(readers)].slice(0, MAX_READERS).map((node) => ({ module, node }));
}

function usesOfEditedSchemas(module: Module, edits: Edits): Site[] {
  const edited = module.program.root.children.filter((it) => it.kind === 'assign' && lostLine(it, edits));
  const schemas = edited.filter((it) => isSchema({ module, node: child(it, 'value') ?? it }));
  return schemas.flatMap((it) => referencesOf({ module, node: it }, { skipsTests: true }).items.slice(0, MAX_READERS));
}

/** The functions, in any file, that rely on something which the change edited. */
function relyingOn(head: Analysis, edits: Edits): Part[] {
  const uses = [...readersIn(head, edits), ...usesOfEditedSchemas(head.home, edits)];
  const starts = [
    ...uses.map((site) => ({ ...site, start: 0 })),
    ...weakenedCalls(head, edits).map((site) => ({ ...site, start: site.node.start })),
  ];
  return [...groupBy(starts, ({ node }) => familyOf(node))].map(([node, sites]) => {
    const first = Math.min(...sites.map(({ start }) => start));
    const family = { module: sites[0]?.module ?? head.home, node };
    return { family, mayMatter: ({ end }) => end > first, matters: () => true };
  });
}

export function affectedBy(head: Analysis, file: ChangedFile): Affected {
  const { home: module } = head;
  if (file.oldPath === null) {
    const parts = familiesIn(module.program).map((node) => ({ family: { module, node }, ...EVERYTHING }));
    return { parts, earlier: () => [] };
  }
  const edits = editsOf(file).head;
  const matters = (node: Node): boolean => edits.own.has(node.line) || getsOtherData(head, node);
  let compared = 0;
  const isAffordable = cached((node: Node): boolean => {
    if (edits.own.has(node.line) || ++compared <= MAX_COMPARED) return true;
    head.noteGap(
      { module, node: module.program.root },
      'its edits reach more of it than is searched for untrusted data',
    );
    return false;
  });
  const edited = editedIn(module).map((node): Part => {
    const isReached = withinReachOfEdits(node, file);
    return { family: { module, node }, mayMatter: (it) => isReached(it) && isAffordable(it), matters };
  });
  const relying = isProduct(module) ? relyingOn(head, edits) : [];
  return {
    parts: [...edited, ...relying],
    earlier: () => [
      ...editedBefore(module).map((node) => ({ module: baseOf(module) ?? module, node })),
      ...relying.flatMap(({ family }) => twinInBase(family) ?? []),
    ],
  };
}

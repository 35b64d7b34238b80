import { structuralChanges } from '../../compare/functions.ts';
import { headLineOf, runsOf } from '../../change/lines.ts';
import type { Node } from '../../languages/program.ts';
import { absenceAt } from '../../project/absence.ts';
import { type Module, type Site, definitionOf, exportsOf, importedPaths, memberOf } from '../../project/index.ts';
import { MOST } from '../../project/limits.ts';
import { stemOf } from '../../project/references.ts';
import { parseFirst, pathsWith, wordPattern } from '../../project/search.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import type { Match, RevisionTool } from '../tool.ts';
import { absentNames, importNodes, isTried, specifierOf } from './broken-import.ts';
import { andMore, earlierSite, isWritten, modulesTool, placeAt, stepAt } from './change.ts';
import { isProbed } from './undefined-member.ts';

const MOST_NAMES = 20;

/** The uses that the change left as they were, and that meant the definition. Those that it wrote have their own rules. */
function usesOf(name: string, was: Node, after: Module, mostFiles: number): Site[] {
  const word = wordPattern(name).source;
  const taken = `\\b(import|export|const|let|var)\\b[\\w\\s{(,:]{0,1000}${name === 'default' ? '' : word}`;
  const mayUse = new RegExp(`(\\.|->|::)${word}${declaringClass(was) ? '' : `|${taken}`}`);
  const searched = name === 'default' ? stemOf(after.path) : name;
  const paths = pathsWith(searched, after).items.filter((path) => mayUse.test(after.project.tree.read(path) ?? ''));
  return parseFirst({ items: paths, complete: true }, after, mostFiles).items.flatMap((module) => {
    const imports = importNodes(module)
      .filter((node) => !isTried(node) && (node.op === name || node.kind === 'call'))
      .flatMap((node) => absentNames({ module, node }))
      .filter((absence) => absence.name === name)
      .map(({ node }) => ({ module, node }));
    const members = module.program
      .all('member')
      .filter((node) => node.name === name && node.role !== 'target')
      .map((node) => ({ module, node }))
      .filter((site) => absenceAt(site) && !isProbed(site));
    return [...imports, ...members].filter((site) => {
      const earlier = isWritten(site) ? undefined : earlierSite(site);
      const node = earlier?.node.kind === 'pair' ? earlier.node.children.at(-1) : earlier?.node;
      // Both sides may parse an unchanged file, so the nodes are compared by where they are.
      const meant = earlier && node && definitionOf(earlier.module, node);
      return !!meant && meant.node.start === was.start && meant.node.program.text === was.program.text;
    });
  });
}

/** The head's line that stands where a base's line was. */
function lineInHead(after: Module, oldLine: number | undefined): number {
  const file = after.project.change?.file(after.path);
  const runs = file ? runsOf(file) : [];
  const { line } = headLineOf(runs, oldLine ?? runs[0]?.oldStart ?? 1);
  return Math.max(1, Math.min(line, after.program.text.trimEnd().split('\n').length));
}

function matchOf(subject: string, uses: Site[], line: number, after: Module): Match[] {
  const [first] = uses;
  if (!first) return [];
  const captures = { subject, place: placeAt(first, after) + andMore(uses) };
  return [
    { line, captures, certainty: 'likely', flow: uses.slice(0, 5).map((use) => stepAt(use, after, 'still uses it')) },
  ];
}

/** A changed file's own import of a missing one is reported there. */
function importersOf(before: Module, after: Module): Site[] {
  const stem = stemOf(before.path);
  const { tree, change } = after.project;
  const imports = new RegExp(`\\b(from|import|require)\\b.{0,200}${wordPattern(stem).source}`);
  const paths = pathsWith(stem, after).items.filter(
    (path) => !change?.file(path) && imports.test(tree.read(path) ?? ''),
  );
  return parseFirst({ items: paths, complete: true }, after)
    .items.flatMap((module) => importNodes(module).map((node) => ({ module, node })))
    .filter((site) => {
      const isSuspect = specifierOf(site.node)?.includes(stem) && !isTried(site.node);
      const earlier = isSuspect && importedPaths(site.module, site.node).length === 0 ? earlierSite(site) : undefined;
      return !!earlier && importedPaths(earlier.module, earlier.node).includes(before.path);
    });
}

function compare(before: Module, after: Module): Match[] {
  if (after.program.errors.length > 0) return [];
  const { tree } = after.project;
  const moved = tree.has(before.path) ? [] : matchOf(`\`${before.path}\``, importersOf(before, after), 1, after);
  if (!tree.has(after.path)) return moved;
  const kept = new Set(exportsOf(after).items);
  const root = { module: before, node: before.program.root };
  const exports = exportsOf(before).items.filter((name) => !kept.has(name));
  const methods = structuralChanges(before.program, after.program).flatMap(({ kind, before: node }) =>
    kind === 'removed' && node?.name && declaringClass(node) && before.program.language !== 'typescript'
      ? { name: node.name, node }
      : [],
  );
  const imported = new Set(before.program.all('import').map(({ name }) => name));
  // Python offers a file's imports too, but few take them from there, and each costs a search.
  const own = exports.filter(
    (name) => before.system.exportsOf || !imported.has(name) || before.path.endsWith('__init__.py'),
  );
  const removed = [
    ...own.slice(0, MOST_NAMES).map((name) => ({ name, node: memberOf(root, name)?.node })),
    ...methods.slice(0, MOST_NAMES),
  ];
  return [
    ...moved,
    ...removed.flatMap(({ name, node }) => {
      const line = lineInHead(after, node?.program === before.program ? node.line : undefined);
      return node
        ? matchOf(
            `\`${name}\``,
            usesOf(name, node, after, Math.ceil(MOST.parsedFiles / Math.min(removed.length, 8))),
            line,
            after,
          )
        : [];
    }),
  ];
}

export const removedDefinition: RevisionTool = {
  ...modulesTool(
    'removed-definition',
    'An export, a method or a file was removed or renamed, and other code still uses it.',
    compare,
  ),
  readsDeleted: /\.([cm]?[jt]s|[jt]sx|py)$/,
};

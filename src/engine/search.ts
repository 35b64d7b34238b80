import { TOOLS, resolveCall } from '../checks/registry.ts';
import type { Revision, RevisionTool, Tool } from '../checks/tool.ts';
import { weaker } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import type { Language } from '../languages/names.ts';
import { readsLanguage } from '../policy/scope.ts';
import { findAst, prepareAst } from '../policy/triggers/ast.ts';
import { findContainers } from '../policy/triggers/container.ts';
import { type SpanMatch, compilePattern, findPattern, loadLinearEngine } from '../policy/triggers/pattern.ts';
import type { Container, Rule, Search, Trigger } from '../policy/types.ts';
import type { Source } from '../syntax/source.ts';
import { type Candidate, conditionsOf, isInPlace } from './conditions.ts';
import { acrossRegions } from './region.ts';

function toolOf(search: Container): Tool | undefined {
  return 'tool' in search ? TOOLS.get(search.tool) : undefined;
}

const preparersOf = memo((rule: Rule): ((source: Source) => Promise<void>)[] => {
  const { triggers, unless = [], actions = [], inside = [], not_inside = [] } = rule;
  return [triggers, unless, actions, inside, not_inside]
    .flat()
    .flatMap((search) =>
      'ast' in search ? (source) => prepareAst(search.ast, source) : (toolOf(search)?.prepare ?? []),
    );
});

/** Loads what searching these sources for these rules needs, apart from their parsers. */
export async function prepareRules(rules: Rule[], sources: Source[]): Promise<void> {
  // The built-in rules' patterns are native ones.
  if (rules.some(({ origin }) => origin !== 'built-in')) await loadLinearEngine();
  for (const prepare of rules.flatMap(preparersOf)) for (const source of sources) await prepare(source);
}

export function comparesSides(search: Search): boolean {
  return 'compare' in (toolOf(search) ?? {});
}

const revisionToolsOf = memo(({ triggers }: Rule): RevisionTool[] =>
  triggers.map(toolOf).filter((tool) => tool !== undefined && 'compare' in tool),
);

export function readsNew(rule: Rule): boolean {
  return revisionToolsOf(rule).some((tool) => tool.readsNew);
}

export function readsDeleted(rule: Rule, path: string): boolean {
  return revisionToolsOf(rule).some((tool) => tool.readsDeleted?.test(path));
}

export interface SearchOptions {
  /** Before-and-after tools need the revision whose head is searched. */
  revision?: Revision;
  /** Default: true. */
  keepsSuspicions?: boolean;
  /** Told where a trigger's tool stopped short of an answer. */
  onGap?(line: number, reason: string): void;
}

/** What a rule finds in one version, and confirms. */
export function findCandidates(rule: Rule, source: Source, options: SearchOptions = {}): Candidate[] {
  return acrossRegions(rule, source, options, findInRegion);
}

const triggersByLanguage = memo<Rule, Map<Language | undefined, Trigger[]>>(() => new Map());

/** This runs for every rule on every file and seldom finds anything, so it makes nothing before it has a match. */
function findInRegion(rule: Rule, source: Source, options: SearchOptions): Candidate[] {
  const { language } = source;
  let triggers = triggersByLanguage(rule).get(language);
  if (!triggers) {
    triggers = rule.triggers.filter((trigger) => readsLanguage(trigger, language));
    triggersByLanguage(rule).set(language, triggers);
  }
  const candidates: Candidate[] = [];
  for (const trigger of triggers) {
    for (const match of run(trigger, source, options)) {
      if ('pattern' in trigger && !isInPlace(rule, match, source)) continue;
      const tools = 'tool' in trigger ? [trigger.tool] : [];
      candidates.push({ ...match, certainty: weaker(match, trigger), trigger, tools });
    }
  }
  if (candidates.length === 0) return candidates;
  const search = (what: Container): SpanMatch[] =>
    readsLanguage(what, language) ? run(what, source, { revision: options.revision }) : [];
  return candidates.filter(conditionsOf(rule, source, search));
}

function run(search: Container, source: Source, options: SearchOptions): SpanMatch[] {
  if ('kind' in search) return findContainers(search.kind, source);
  const matches = find(search, source, options);
  if (matches.length === 0) return matches;
  const conditions = Object.entries(search.where ?? {});
  return matches.filter(({ line, gap, captures }) => {
    if (gap) options.onGap?.(line, gap);
    return !gap && conditions.every(([name, pattern]) => compilePattern(pattern).test(captures[name] ?? ''));
  });
}

function find(search: Search, source: Source, { revision, keepsSuspicions = true }: SearchOptions): SpanMatch[] {
  if ('pattern' in search) return findPattern(search, source);
  if ('ast' in search) return findAst(search.ast, source);
  const { tool, args } = resolveCall(search);
  if ('find' in tool) return tool.find(source, args, { keepsSuspicions });
  return revision ? tool.compare(revision, args) : [];
}

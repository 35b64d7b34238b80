import { weaker } from '../core/certainty.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import { findContainers } from '../policy/triggers/container.ts';
import { placeOf } from '../syntax/place.ts';
import { fillCaptures } from '../policy/captures.ts';
import { readsLanguage } from '../policy/scope.ts';
import type { Check, Container, Rule, Search, Trigger } from '../policy/types.ts';
import { offsetOfLine } from '../syntax/source.ts';
import type { Revision, RevisionTool } from '../checks/tool.ts';
import type { Source } from '../syntax/source.ts';
import { TOOLS, resolveCall } from '../checks/registry.ts';
import { findAst, prepareAst } from '../policy/triggers/ast.ts';
import { compilePattern, findPattern, loadLinearEngine, type SpanMatch } from '../policy/triggers/pattern.ts';
import { acrossRegions, regionAt } from './region.ts';

/** A match that has passed all of its rule's conditions. */
export interface Candidate extends SpanMatch {
  trigger: Trigger;
  tools: string[];
}

const searchesOf = memo(({ triggers, unless = [], actions = [], inside = [], not_inside = [] }: Rule): Container[] =>
  [triggers, unless, actions, inside, not_inside].flat(),
);

/** Loads what searching these sources for these rules needs, apart from their parsers. */
export async function prepareRules(rules: Rule[], sources: Source[]): Promise<void> {
  // The built-in rules' patterns are native ones.
  if (rules.some(({ origin }) => origin !== 'built-in')) await loadLinearEngine();
  for (const rule of rules) {
    for (const search of searchesOf(rule)) {
      const prepare = 'tool' in search && TOOLS.get(search.tool)?.prepare;
      if (prepare) await Promise.all(sources.map(prepare));
      if ('ast' in search) for (const source of sources) await prepareAst(search.ast, source);
    }
  }
}

export function comparesSides(search: Search): boolean {
  return 'tool' in search && 'compare' in (TOOLS.get(search.tool) ?? {});
}

function revisionToolsOf({ triggers }: Rule): RevisionTool[] {
  const tools = triggers.map((trigger) => ('tool' in trigger ? TOOLS.get(trigger.tool) : undefined));
  return tools.filter((tool) => tool !== undefined && 'compare' in tool);
}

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

/** What a rule finds in one version. */
export function findCandidates(rule: Rule, source: Source, options: SearchOptions = {}): Candidate[] {
  return acrossRegions(rule, source, options.revision, (part, region, revision) =>
    findInRegion(part, region, { ...options, revision }),
  );
}

function findInRegion(rule: Rule, source: Source, options: SearchOptions): Candidate[] {
  const { revision } = options;
  const done = new Map<string, Map<number, SpanMatch[]>>();
  const spans = new Map<string, (candidate: Candidate) => boolean>();

  function isInside(container: Container, candidate: Candidate): boolean {
    const filled = 'kind' in container ? container : withCaptures(container, candidate.captures);
    const key = JSON.stringify(filled);
    let test = spans.get(key);
    if (!test) spans.set(key, (test = insideAny(run(filled, source, { revision }), source)));
    return test(candidate);
  }

  function near(check: Check, candidate: Candidate): SpanMatch | undefined {
    const filled = withCaptures(check, candidate.captures);
    const key = JSON.stringify(filled);
    let byLine = done.get(key);
    if (!byLine) {
      const matches = run(filled, source, { revision }).filter((match) => counts(filled, match, source));
      done.set(key, (byLine = groupBy(matches, (match) => match.line)));
    }
    if (check.within === 'file') return byLine.values().next().value?.[0];
    const { line } = candidate;
    const scope = check.within === 'function' ? source.program && placeOf(source.program, line).function : undefined;
    if (check.within === 'function' && !scope) return byLine.values().next().value?.[0];
    const last = line + (candidate.span ? (candidate.captures[0] ?? '').trimEnd().split('\n').length - 1 : 0);
    for (let each = scope?.line ?? line; each <= (scope?.endLine ?? last); each++) {
      if (byLine.has(each)) return byLine.get(each)?.[0];
    }
    return undefined;
  }

  function confirm(candidate: Candidate): boolean {
    if (rule.inside && !rule.inside.some((container) => isInside(container, candidate))) return false;
    if (rule.not_inside?.some((container) => isInside(container, candidate))) return false;
    for (const action of rule.actions ?? []) {
      if (!readsLanguage(action, source.language)) continue;
      const proof = near(action, candidate);
      if (!proof) return false;
      candidate.captures = { ...proof.captures, ...candidate.captures };
      candidate.certainty = weaker(candidate, proof);
      candidate.question ??= proof.question;
      candidate.flow ??= proof.flow;
      if ('tool' in action) candidate.tools.push(action.tool);
    }
    const isAboutCode = rule.in ? rule.in === 'code' : !('pattern' in candidate.trigger || candidate.secret);
    return !rule.unless?.some((check) => near(isAboutCode ? outsideComments(check) : check, candidate));
  }

  return rule.triggers.flatMap((trigger) =>
    run(trigger, source, options)
      .filter((match) => !('pattern' in trigger) || isInPlace(rule, match, source))
      .map((match) => ({
        ...match,
        certainty: weaker(match, trigger),
        trigger,
        tools: 'tool' in trigger ? [trigger.tool] : [],
      }))
      .filter(confirm),
  );
}

/** Where a pattern's match starts. */
function regionOf(match: SpanMatch, source: Source): ReturnType<typeof regionAt> {
  const indent = Math.max(0, (match.captures[0] ?? '').search(/\S/));
  return regionAt(source, (match.span?.start ?? offsetOfLine(source, match.line)) + indent);
}

function isInPlace(rule: Rule, match: SpanMatch, source: Source): boolean {
  return !rule.in || rule.in === 'anywhere' || regionOf(match, source) === rule.in;
}

/** To a second search a string is code, since it is often an argument that is looked for. */
function counts(check: Check, match: SpanMatch, source: Source): boolean {
  if (!('pattern' in check) || !check.in || check.in === 'anywhere') return true;
  return (regionOf(match, source) === 'comments') === (check.in === 'comments');
}

const SEEKS_COMMENT = /^(\(\?\w+\))?\^?(\\s[*+])?(#(?!\\\[|include|define|pragma)|\\?\/\\?[/*]|--|<!--)/;

/** Code that is commented out does nothing, so it clears no candidate, unless the pattern looks for a comment. */
function outsideComments(check: Check): Check {
  return 'pattern' in check && !SEEKS_COMMENT.test(check.pattern) ? { in: 'code', ...check } : check;
}

/** Tests whether a match lies inside one of these. One that has no extent stands at the start of its line's code. */
function insideAny(containers: SpanMatch[], source: Source): (match: SpanMatch) => boolean {
  const sorted = containers.flatMap(({ span }) => span ?? []).sort((a, b) => a.start - b.start);
  let furthest = 0;
  const reach = sorted.map(({ end }) => (furthest = Math.max(furthest, end)));
  return ({ line, span }) => {
    const start = span?.start ?? offsetOfLine(source, line) + (source.lines[line - 1] ?? '').search(/\S|$/);
    const end = span?.end ?? start + 1;
    return (reach[countWhile(sorted, (container) => container.start <= start) - 1] ?? -1) >= end;
  };
}

function run(search: Container, source: Source, options: SearchOptions): SpanMatch[] {
  if (!readsLanguage(search, source.language)) return [];
  if ('kind' in search) return findContainers(search.kind, source);
  const conditions = Object.entries(search.where ?? {});
  return find(search, source, options).filter(({ captures }) =>
    conditions.every(([name, pattern]) => compilePattern(pattern).test(captures[name] ?? '')),
  );
}

function find(search: Search, source: Source, options: SearchOptions): SpanMatch[] {
  if ('pattern' in search) return findPattern(search, source);
  if ('ast' in search) return findAst(search.ast, source);
  const { tool, args } = resolveCall(search);
  const { revision, keepsSuspicions = true, onGap } = options;
  const matches =
    'find' in tool ? tool.find(source, args, { keepsSuspicions }) : revision ? tool.compare(revision, args) : [];
  for (const { line, gap } of matches) if (gap) onGap?.(line, gap);
  return matches.filter(({ gap }) => !gap);
}

/** In a pattern a capture stands for its own text, whatever characters it holds. */
function withCaptures(check: Check, captures: Record<string, string>): Check {
  if ('ast' in check) return { ...check, ast: fillCaptures(check.ast, captures) };
  if ('pattern' in check) {
    const pattern = fillCaptures(check.pattern, captures, (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    return pattern === check.pattern ? check : { ...check, pattern };
  }
  const fill = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? fillCaptures(value, captures) : value;
  return { ...check, args: JSON.parse(JSON.stringify(check.args ?? {}, fill)) };
}

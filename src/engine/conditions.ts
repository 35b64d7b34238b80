import { weaker } from '../core/certainty.ts';
import { groupBy } from '../core/groups.ts';
import { countWhile } from '../core/order.ts';
import { fillCaptures } from '../policy/captures.ts';
import { readsLanguage } from '../policy/scope.ts';
import type { SpanMatch } from '../policy/triggers/pattern.ts';
import type { Check, Container, Rule, Trigger } from '../policy/types.ts';
import { placeOf } from '../syntax/place.ts';
import { type Source, offsetOfLine } from '../syntax/source.ts';
import { regionAt } from './region.ts';

/** A trigger's match. */
export interface Candidate extends SpanMatch {
  trigger: Trigger;
  tools: string[];
}

/** Tests candidates against a rule's `inside`, `not_inside`, `actions` and `unless`, and adds what its actions capture. */
export function conditionsOf(
  rule: Rule,
  source: Source,
  search: (what: Container) => SpanMatch[],
): (candidate: Candidate) => boolean {
  const done = new Map<string, Map<number, SpanMatch[]>>();
  const spans = new Map<string, (candidate: Candidate) => boolean>();

  function isInside(container: Container, candidate: Candidate): boolean {
    const filled = 'kind' in container ? container : withCaptures(container, candidate.captures);
    const key = JSON.stringify(filled);
    let test = spans.get(key);
    if (!test) spans.set(key, (test = insideAny(search(filled), source)));
    return test(candidate);
  }

  function near(check: Check, candidate: Candidate): SpanMatch | undefined {
    const filled = withCaptures(check, candidate.captures);
    const key = JSON.stringify(filled);
    let byLine = done.get(key);
    if (!byLine) {
      const matches = search(filled).filter((match) => counts(filled, match, source));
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

  return (candidate) => {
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
  };
}

/** Where a pattern's match starts. */
function regionOf(match: SpanMatch, source: Source): ReturnType<typeof regionAt> {
  const indent = Math.max(0, (match.captures[0] ?? '').search(/\S/));
  return regionAt(source, (match.span?.start ?? offsetOfLine(source, match.line)) + indent);
}

export function isInPlace(rule: Rule, match: SpanMatch, source: Source): boolean {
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

import * as v from 'valibot';
import { doubtOf } from '../../core/certainty.ts';
import type { Step } from '../../core/finding.ts';
import { child, excerpt, find } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match, SourceTool } from '../tool.ts';
import type { Source } from '../../syntax/source.ts';
import { DANGERS, judge } from '../../taint/hazards.ts';
import { type Origins, originsOf } from '../../taint/origins.ts';
import { PATTERN_SYNTAX, PatternSet } from '../../taint/patterns.ts';
import { type Sink, librarySinks, sinksMatching } from '../../taint/sinks.ts';
import { GAP, type Taint, joined } from '../../taint/value.ts';
import { BOUND_FOR, HAZARDS, type Hazard, SOURCES, maskOf } from '../../taint/vocabulary.ts';

export const Patterns = v.array(
  v.pipe(v.string(), v.regex(PATTERN_SYNTAX, 'is not a flow pattern, such as db.query(0)')),
);
const Args = v.strictObject({
  sources: v.optional(Patterns, ['request']),
  sinks: Patterns,
  sanitizers: v.optional(Patterns, []),
});
type Args = v.InferOutput<typeof Args>;

const SHORT_TEXT_LINES = 3;

export const flow: SourceTool<Args> = {
  name: 'flow',
  description: 'Follows data from sources to sinks within a file. Captures `$source`, `$origin` and `$sink`.',
  args: Args,
  find(source, { sources, sinks, sanitizers }) {
    const { program } = source;
    if (!program) return [];
    const ownSinks = sinks.filter((sink) => !(HAZARDS as readonly string[]).includes(sink));
    const places = [
      ...librarySinks(program).filter((sink) => sinks.includes(sink.hazard)),
      ...(ownSinks.length > 0 ? sinksMatching(program, new PatternSet<Hazard>().add(ownSinks, 'custom')) : []),
    ];
    if (places.length === 0) return [];

    const ownSources = sources.filter((name) => !Object.hasOwn(SOURCES, name));
    const extras = ownSources.length + sanitizers.length > 0 ? { sources: ownSources, sanitizers } : undefined;
    const origins = originsOf(program, extras);
    const wanted = new Set([...sources, 'custom']);
    const faults = places.flatMap((sink) => faultsAt(origins, sink, wanted));
    return oncePerLine(
      withoutEchoes(faults).map((fault) =>
        describe(source, program, fault.sink.node, fault.taint, fault.certainty, entryOf(origins, fault)),
      ),
    );
  },
};

interface Fault {
  sink: Sink;
  taint: Taint;
  certainty: Match['certainty'];
}

function faultsAt(origins: Origins, sink: Sink, wanted: Set<string>): Fault[] {
  const { hazard, guess, node } = sink;
  // An object is sent as JSON or holds bound values, so only a database that reads objects minds what is in it.
  const readsObjects = hazard === 'nosql' || hazard === 'custom';
  const values = sink.inputs.map((input) => ({
    ...origins.valueOf(input),
    ...(readsObjects ? {} : { fields: undefined }),
  }));
  return (DANGERS[hazard].takesList ? [joined(values, GAP)] : values).flatMap((value) =>
    origins.of(value).flatMap((taint) => {
      if (!wanted.has(taint.kind) || taint.cleaned & maskOf(hazard)) return [];
      const certainty = judge(hazard, {
        taint,
        guess,
        servesRequests: origins.servesRequests,
        name: taint.fields.at(-1) ?? taint.origin.name ?? '',
        lead: taint.lead ?? '',
        text: value.text ?? taint.lead ?? '',
        sink: node.name ?? child(node, 'target')?.name ?? '',
        checkedLater: (origins.checksOn(taint) & maskOf(hazard)) !== 0,
      });
      return certainty ? { sink, taint, certainty } : [];
    }),
  );
}

/** Data that is put into text and then used is one fault. It is told where it is used, but for an archive's entry. */
function withoutEchoes(faults: Fault[]): Fault[] {
  const isPreferred = ({ sink, taint }: Fault): boolean => sink.hazard in BOUND_FOR === (taint.kind === 'archive');
  const told = new Set(
    faults.filter((fault) => fault.certainty !== 'suspected' && isPreferred(fault)).map(({ taint }) => taint.origin),
  );
  return faults.filter((fault) => {
    if (isPreferred(fault)) return true;
    return !told.has(fault.taint.origin) && told.add(fault.taint.origin);
  });
}

/** In a text of many lines, the place where the data enters it. */
function entryOf(origins: Origins, { sink, taint }: Fault): Node | undefined {
  const holds = (node: Node): boolean =>
    node.line === node.endLine && origins.of(origins.valueOf(node)).some(({ origin }) => origin === taint.origin);
  const long = sink.inputs.filter((input) => input.endLine - input.line > SHORT_TEXT_LINES);
  return long.map((input) => find(input, holds)).find(Boolean);
}

function oncePerLine(matches: Match[]): Match[] {
  const sorted = matches.toSorted((a, b) => a.line - b.line || doubtOf(a) - doubtOf(b));
  return sorted.filter((match, index) => match.line !== sorted[index - 1]?.line);
}

export function describe(
  source: Source,
  program: Program,
  node: Node,
  taint: Taint,
  certainty: Match['certainty'],
  entry?: Node,
): Match {
  const { origin, fields, kind } = taint;
  const named = origin.kind === 'parameter' && origin.name ? origin.name : excerpt(program, origin);
  const shown = [named, ...(origin.kind === 'call' ? fields.slice(1) : fields)].join('.');
  const target = child(node, 'callee') ?? child(node, 'target');
  const sink =
    (target && (excerpt(program, target, 41).length > 40 ? target.name : excerpt(program, target))) ||
    node.name ||
    'return';
  const description = SOURCES[kind as keyof typeof SOURCES] ?? 'data that this rule follows';
  // In a chain of calls over several lines, the line that names the method.
  const line = entry?.line ?? (node.kind === 'call' ? (target?.endLine ?? node.line) : node.line);

  const step = (at: number, note: string): Step => ({
    line: at,
    code: source.lines[at - 1]?.trim().slice(0, 200) ?? '',
    note,
  });
  const between = [...new Map(taint.trail.map((it) => [it.line, it])).values()].filter(
    (it) => it.line !== origin.line && it.line !== line,
  );
  const flow = [
    step(origin.line, `${shown} is ${description}`),
    ...between.map((it) =>
      step(
        it.line,
        it.kind === 'call' ? `passed to ${it.name}` : `stored in ${excerpt(program, child(it, 'target') ?? it, 30)}`,
      ),
    ),
    step(line, `reaches ${sink}`),
  ];
  const question = `Can whoever controls ${shown} choose what reaches ${sink} on line ${line}, with no check or escaping on the way?`;
  return { line, captures: { source: shown, origin: description, sink }, certainty, flow, question };
}

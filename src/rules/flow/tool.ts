import * as v from 'valibot';
import type { Step } from '../../core/finding.ts';
import { child, excerpt } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../syntax/program.ts';
import type { Match, Source, SourceTool } from '../tool.ts';
import { DANGERS, judge } from './hazards.ts';
import { type Origins, originsOf } from './origins.ts';
import { PATTERN_SYNTAX, PatternSet } from './patterns.ts';
import { type Sink, librarySinks, sinksMatching } from './sinks.ts';
import { GAP, type Taint, joined } from './value.ts';
import { HAZARDS, type Hazard, SOURCES, maskOf } from './vocabulary.ts';

const Patterns = v.array(v.pipe(v.string(), v.regex(PATTERN_SYNTAX, 'is not a flow pattern, such as db.query(0)')));
const Args = v.strictObject({
  sources: v.optional(Patterns, ['request']),
  sinks: Patterns,
  sanitizers: v.optional(Patterns, []),
});
type Args = v.InferOutput<typeof Args>;

const CERTAINTIES = ['proved', 'likely', 'suspected'];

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
    const matches = places.flatMap((sink) => arrivals(source, program, origins, sink, [...sources, 'custom']));
    // One fault is told once, at the last place that its data reaches.
    const passedThrough = new Set(
      matches.flatMap((match) =>
        match.certainty === 'suspected'
          ? []
          : (match.flow?.slice(0, -1).flatMap(({ line }) => (line === match.line ? [] : line)) ?? []),
      ),
    );
    const told = matches.filter((match) => !(match.interim && passedThrough.has(match.line)));
    told.sort((a, b) => CERTAINTIES.indexOf(a.certainty ?? '') - CERTAINTIES.indexOf(b.certainty ?? ''));
    return [...new Map(told.reverse().map((match) => [match.line, match])).values()].sort((a, b) => a.line - b.line);
  },
};

function arrivals(
  source: Source,
  program: Program,
  origins: Origins,
  sink: Sink,
  wanted: string[],
): (Match & { interim: boolean })[] {
  // An object is sent as JSON or holds bound values, so only a database that reads objects minds what is in it.
  const readsObjects = sink.hazard === 'nosql' || sink.hazard === 'custom';
  const values = sink.inputs.map((input) =>
    readsObjects ? origins.valueOf(input) : { ...origins.valueOf(input), fields: undefined },
  );
  return (DANGERS[sink.hazard].takesList ? [joined(values, GAP)] : values).flatMap((value) =>
    origins.of(value).flatMap((taint) => {
      if (!wanted.includes(taint.kind) || taint.cleaned & maskOf(sink.hazard)) return [];
      const name = taint.fields.at(-1) ?? taint.origin.name ?? '';
      const certainty = judge(sink.hazard, {
        taint,
        name,
        lead: taint.lead ?? '',
        text: value.text ?? '',
        guess: sink.guess,
        sink: sink.node.name ?? child(sink.node, 'target')?.name ?? '',
      });
      return certainty
        ? [{ ...describe(source, program, sink.node, taint, certainty), interim: sink.hazard === 'statement' }]
        : [];
    }),
  );
}

export function describe(
  source: Source,
  program: Program,
  node: Node,
  taint: Taint,
  certainty: Match['certainty'],
): Match {
  const { origin, fields, kind } = taint;
  const named = origin.kind === 'parameter' && origin.name ? origin.name : excerpt(program, origin);
  const shown = [named, ...(origin.kind === 'call' ? fields.slice(1) : fields)].join('.');
  const target = child(node, 'callee') ?? child(node, 'target');
  const sink =
    (target && (excerpt(program, target, 41).length > 40 ? target.name : excerpt(program, target))) ||
    node.name ||
    'this place';
  const description = SOURCES[kind as keyof typeof SOURCES] ?? 'data that this rule follows';
  // In a chain of calls over several lines, the line that names the method.
  const line = node.kind === 'call' ? (target?.endLine ?? node.line) : node.line;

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

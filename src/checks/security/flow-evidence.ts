import type { Step } from '../../core/finding.ts';
import { isInApplication } from '../../frameworks/application.ts';
import { SOURCES, maskOf } from '../../frameworks/kinds.ts';
import { subjectOf } from '../../frameworks/match.ts';
import type { Node } from '../../languages/program.ts';
import type { Module, Site } from '../../project/index.ts';
import { child, contains, excerpt, find } from '../../syntax/nodes.ts';
import type { Analysis } from '../../taint/analysis.ts';
import type { Placed } from '../../taint/changes.ts';
import { familyOf } from '../../taint/families.ts';
import type { Flow } from '../../taint/trace.ts';
import { ANY, KEYS, allTaints } from '../../taint/value.ts';
import type { Match } from '../tool.ts';

const SHORT_TEXT_LINES = 3;
const MAX_STEPS = 10;

/** The untrusted value, as the code at its source would spell it. */
function nameOf({ origin, property, fields }: Flow): string {
  // A destructured parameter has no name of its own.
  const root = origin.kind === 'parameter' ? (origin.name ?? '') : excerpt(origin.program, origin);
  const isNamedInCall = origin.kind === 'call' && root.includes(fields[0] ?? ANY);
  const path = [...(property ? [property] : []), ...fields.slice(isNamedInCall ? 1 : 0)];
  const name = path.reduce(
    (text, step) =>
      step === ANY || step === KEYS ? `${text}[…]` : /^\d/.test(step) ? `${text}[${step}]` : `${text}.${step}`,
    root,
  );
  return name.replace(/^\./, '') || excerpt(origin.program, origin);
}

function sinkName(node: Node): string {
  const subject = node.kind === 'call' || node.kind === 'assign' ? subjectOf(node) : undefined;
  if (subject?.name === '@unescaped') return 'unescaped output';
  const written = subject && excerpt(node.program, subject, 41);
  return (
    (written && (written.length > 40 ? subject.name : written)) ||
    node.name ||
    (node.kind === 'return' ? 'return' : 'this text')
  );
}

/** In a text of many lines, the place where the data enters it. In a chain of calls, the line that names the method. */
function sinkLine(analysis: Analysis, { sink: { module, node, inputs }, flow }: Placed): number {
  const passed = [flow.origin, ...flow.trail];
  const holds = (inner: Node): boolean =>
    inner.line === inner.endLine &&
    allTaints(analysis.valueOf(module, inner)).some(
      ({ origin }) => passed.includes(origin) || passed.some((it) => contains(origin, it)),
    );
  const entry = inputs
    .filter((input) => input.endLine - input.line > SHORT_TEXT_LINES)
    .map((input) => find(input, holds));
  return (
    entry.find(Boolean)?.line ?? (node.kind === 'call' ? (child(node, 'callee')?.endLine ?? node.line) : node.line)
  );
}

function noteOn(node: Node): string | undefined {
  if (node.kind === 'call') return child(node, 'argument') && `passed to ${node.name}`;
  if (node.kind === 'return') return 'returned';
  const target = node.kind === 'assign' || node.kind === 'loop' ? child(node, 'target') : undefined;
  return target && `stored in ${excerpt(node.program, target, 30)}`;
}

/** Where the data enters the code that uses it. Each call of a helper that reads the request brings other data. */
function entryOf({ flow: { origin, trail }, sink }: Placed): Node {
  const passedOn = trail.findIndex(({ kind }) => kind === 'parameter');
  const steps = [origin, ...(passedOn < 0 ? [...trail, sink.node] : trail.slice(0, passedOn))];
  const user = familyOf(steps.at(-1) ?? origin);
  return steps.find((step) => familyOf(step) === user) ?? origin;
}

/** An application checks its input once, where it enters. A library guards each kind of use, in each function. */
function causeOf(analysis: Analysis, path: Placed): string {
  const { flow, sink } = path;
  const { module, node } = analysis.siteOf(entryOf(path));
  const origin = [maskOf(sink.kind), module.path, node.start, flow.kind === 'stored' ? '' : flow.fields].join(' ');
  return isInApplication(sink.module) ? origin : `${origin} ${familyOf(sink.node).start} ${sinkName(sink.node)}`;
}

/** A path as a match in this file, with its steps as the evidence. */
export function describe(analysis: Analysis, home: Module, path: Placed): Match {
  const { flow, sink, certainty } = path;
  const [source, target, end] = [nameOf(flow), sinkName(sink.node), sinkLine(analysis, path)];
  const step = ({ module, node }: Site, note: string, line = node.line): Step => ({
    ...(module !== home && { file: module.path }),
    line,
    code: module.source.lines[line - 1]?.trim().slice(0, 200) ?? '',
    note,
  });
  const origin = analysis.siteOf(flow.origin);
  const [first, last] = [step(origin, `${source} is ${SOURCES[flow.kind]}`), step(sink, `reaches ${target}`, end)];
  const steps = [first];
  for (const node of flow.trail) {
    const note = noteOn(node);
    const next = note ? step(analysis.siteOf(node), note) : first;
    const isShown = [...steps, last].some(({ file, line }) => file === next.file && line === next.line);
    if (!isShown) steps.push(next);
  }
  const place = (module: Module): string => (module === home ? '' : ` in ${module.path}`);
  return {
    line: path.line ?? end,
    certainty,
    captures: { source, origin: SOURCES[flow.kind] + place(origin.module), sink: target },
    cause: causeOf(analysis, path),
    sources: [source + place(origin.module)],
    flow: [first, ...steps.slice(1).slice(-MAX_STEPS), last],
    question: `Can whoever controls ${source} choose what reaches ${target} on line ${end}${place(sink.module)}, with no check or escaping on the way?`,
  };
}

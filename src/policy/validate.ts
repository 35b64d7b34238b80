import * as v from 'valibot';
import type { Place, PolicyDocument } from './document.ts';
import { didYouMean, spelling } from './spelling.ts';

/** The parts of a valibot schema that tell its shape. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  value?: Shape;
  entries?: Record<string, Shape>;
  options?: (string | Shape)[];
}

/** The value if it fits the schema. Otherwise its faults go to the document. */
export function validate<T>(
  schema: v.GenericSchema<unknown, T>,
  input: unknown,
  document: PolicyDocument,
  place: Place = [],
): { input: unknown; output: T } | undefined {
  const normalised = normalise(schema, input, place, document);
  const result = v.safeParse(schema, normalised);
  if (result.success) return { input: normalised, output: result.output };
  for (const issue of result.issues) report(issue, place, document);
  return undefined;
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Accepts unambiguous variants: other letter case, one item for a list, a key with no value. */
function normalise(shape: Shape, value: unknown, place: Place, document: PolicyDocument): unknown {
  const { type, wrapped, item, entries, options = [] } = shape;
  if (wrapped) return normalise(wrapped, value, place, document);
  if (item) return [value].flat().map((each, index) => normalise(item, each, [...place, index], document));
  if (place.at(-2) === 'cwe') return String(value).replace(/^(cwe)?[- ]?0*/i, 'CWE-');
  if (type === 'literal' && value === '1') return 1;
  if (type === 'picklist' && typeof value !== 'object') {
    const choices = options.map(String);
    const known = spelling(String(value), choices);
    if (!known)
      document.fault(place, `Unknown value "${value}" for ${name(place)}. ${didYouMean(`${value}`, choices)}`);
    return options[known ? choices.indexOf(known) : 0];
  }
  // `inside: loop` is short for `inside: { kind: loop }`.
  if (entries?.kind && entries.ast && typeof value === 'string')
    return normalise(shape, { kind: value }, place, document);
  if (type === 'union' && isMapping(value)) {
    const [only, other] = (options as Shape[]).filter((option) => option.entries);
    if (only && !other) return normalise(only, value, place, document);
  }
  if (type === 'record' && isMapping(value)) {
    const inEntry = ([key, each]: [string, unknown]): unknown[] => [
      key,
      normalise(shape.value as Shape, each, [...place, key], document),
    ];
    return Object.fromEntries(Object.entries(value).map(inEntry));
  }
  if (entries && Array.isArray(value)) {
    // To valibot a list is an object too.
    document.fault(place, `Expected a mapping for ${name(place)}, but found a list`);
    return {};
  }
  if (!entries || !isMapping(value)) return value;

  const keys = Object.keys(entries);
  const result: Record<string, unknown> = {};
  for (const [written, each] of Object.entries(value)) {
    const key = spelling(written, keys);
    if (!key) document.fault([...place, written], `Unknown key "${written}". ${didYouMean(written, keys)}`);
    else if (key in result) document.fault([...place, written], `The key "${key}" is given twice`);
    else if (each !== null) result[key] = normalise(entries[key] as Shape, each, [...place, key], document);
  }
  return result;
}

function name(place: Place): string {
  return place.findLast((key) => typeof key === 'string') ?? 'the policy';
}

const KINDS: Record<string, string> = { Object: 'a mapping', Array: 'a list', string: 'text', number: 'a number' };

function report(issue: v.BaseIssue<unknown>, parent: Place, document: PolicyDocument): void {
  const place = [...parent, ...(issue.path ?? []).map((step) => step.key as string | number)];
  const deeper = issue.issues?.find((each) => each.path);
  if (deeper) return report(deeper, place, document);
  const expected = issue.expected?.replace(/\w+/g, (word) => KINDS[word] ?? word);
  const received = KINDS[issue.received] ?? issue.received.slice(0, 60);
  if (issue.input === undefined) document.fault(place, `"${name(place)}" is missing`);
  else if (issue.kind !== 'schema') document.fault(place, `Wrong value for ${name(place)}: ${issue.message}`);
  else document.fault(place, `Expected ${expected} for ${name(place)}, but found ${received}`);
}

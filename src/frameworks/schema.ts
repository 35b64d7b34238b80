import * as v from 'valibot';
import { PROGRAM_LANGUAGES } from '../languages/names.ts';
import { CHECKS, EFFECTS, PARTIAL_SANITISERS, SINK_KINDS } from './kinds.ts';
import { PATTERN_SYNTAX, isWellFormed } from './patterns.ts';

export const Patterns = v.array(
  v.pipe(
    v.string(),
    v.regex(PATTERN_SYNTAX, 'is not a flow pattern, such as db.query(0)'),
    v.check(
      isWellFormed,
      'must name something, with paired braces, at most 1,000 alternatives and two stars in a word',
    ),
  ),
);
const Words = v.optional(v.array(v.string()));
const Sinks = SINK_KINDS.filter((kind) => kind !== 'custom');

type Table<Key extends string> = v.GenericSchema<Partial<Record<Key, string[]>> | undefined>;

function table<const Key extends string>(keys: readonly Key[]): Table<Key> {
  return v.optional(v.strictObject(Object.fromEntries(keys.map((key) => [key, v.optional(Patterns)])))) as Table<Key>;
}

/** What a team's policy adds to the built-in rules. */
export const TeamFlowSchema = v.strictObject({
  sources: table(['request', 'page', 'archive', 'stored']),
  sinks: table(Sinks),
  sanitizers: table([...Sinks, ...PARTIAL_SANITISERS, 'all', 'number']),
});
export type TeamFlow = v.InferOutput<typeof TeamFlowSchema>;

/** One way to declare a handler. It has one of `call`, `annotation`, `base`, `view`, `signature`, `named` and `directive`. */
const RouteSchema = v.strictObject({
  /** Takes a path, middleware and the handler. */
  call: v.optional(Patterns),
  annotation: v.optional(Patterns),
  /** A class's public methods, by its base class. */
  base: v.optional(Patterns),
  /** A class's methods that are named after HTTP's, by its base class. Its path is where the class is mentioned. */
  view: v.optional(Patterns),
  /** The request fills only the parameters that a path names, so a decorator passes any other. */
  path_only: v.optional(v.boolean()),
  /** The names that its first parameters have by convention. */
  signature: v.optional(Patterns),
  /** The names that it has by convention. */
  named: v.optional(Patterns),
  /** A string at the start of its body, or of the file that exports it. */
  directive: v.optional(v.string()),
  /** An annotation on the class that gives the start of the path. */
  prefix: v.optional(Patterns),
  /** The `call` counts only in the block of one of these calls, or in an extension of one of these types. */
  within: Words,
  /** The `call` takes the handler before its middleware. */
  handlerFirst: v.optional(v.boolean()),
  /** Calls that give a prefix and middleware to the routes of their result, their block, or a router that they take. */
  group: Words,
  /** Calls and annotations that put middleware before the routes of their router, block, class or function. */
  use: Words,
  /** Calls that take such middleware away again. */
  skip: Words,
  /** Calls that add middleware to the routes before them in a chain. */
  wrap: Words,
  /** By position: a type, a kind of source, or `_`. A last item `...` repeats the one before it. */
  parameters: Words,
  /** A string that it returns is sent as HTML. */
  returns: v.optional(v.literal('html')),
  /** It handles events, and has no method or path. */
  event: v.optional(v.boolean()),
});
export type RouteModel = v.InferOutput<typeof RouteSchema>;

/** A validation library. Each word is a function, method, annotation or option of it. */
const ValidatorSchema = v.strictObject({
  /** Patterns that select the schema and the data. */
  parse: v.optional(Patterns),
  /** Patterns that select a map from each field's name to its rules, such as `required|integer`. */
  rules: v.optional(Patterns),
  /** By method, the property of its result that holds the data. */
  wraps: v.optional(v.record(v.string(), v.string())),
  /** By function, the part of a request whose named field it checks; `*` for any. */
  middleware: v.optional(v.record(v.string(), v.string())),
  /** Base classes whose fields' declared types are enforced. */
  models: v.optional(Patterns),
  object: Words,
  list: Words,
  /** Holds another schema and changes nothing that matters. */
  optional: Words,
  number: Words,
  /** Leaves one of a fixed set of values, or text of a harmless form. */
  closed: Words,
  text: Words,
  /** Takes a regular expression. */
  pattern: Words,
});
export type ValidatorModel = v.InferOutput<typeof ValidatorSchema>;

const example = { code: v.string(), language: v.optional(v.picklist(PROGRAM_LANGUAGES)) };

export const FrameworkSchema = v.strictObject({
  languages: v.pipe(v.array(v.picklist(PROGRAM_LANGUAGES)), v.minLength(1)),
  /** It applies in a file that imports one of these, and to names that resolve into one. Absent: everywhere. */
  imports: Words,
  ...TeamFlowSchema.entries,
  propagators: table(EFFECTS),
  checks: table(CHECKS),
  /** By type, the calls and properties that give one. */
  results: v.optional(v.record(v.string(), Patterns)),
  types: table(['number', 'closed', 'text', 'wrapper']),
  /** Annotations, types and default values that make a parameter request data, or say that the server supplies it. */
  parameters: table(['request', 'trusted']),
  /** Calls that give a promise, block the thread, give something that must be closed, use such a thing without keeping it, or change nothing and only give a new value. */
  calls: table(['async', 'blocks', 'opens', 'borrows', 'pure']),
  routes: v.optional(v.array(RouteSchema)),
  validator: v.optional(ValidatorSchema),
  examples: v.optional(
    v.strictObject({
      bad: v.pipe(
        v.array(v.strictObject({ ...example, sink: v.picklist(Sinks), proved: v.optional(v.boolean(), true) })),
        v.minLength(1),
      ),
      good: v.pipe(v.array(v.union([v.string(), v.strictObject(example)])), v.minLength(1)),
    }),
  ),
});
export type FrameworkFile = v.InferOutput<typeof FrameworkSchema>;
/** As the bundle holds it. */
export type Framework = Partial<Omit<FrameworkFile, 'examples' | 'languages'>>;

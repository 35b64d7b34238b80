/** Where outside data enters. */
export const SOURCES = {
  request: 'request data',
  page: 'data from the address bar or another window',
  archive: "an archive entry's name",
  stored: 'text that someone else wrote',
  parameter: "a public function's parameter",
} as const;
export type SourceKind = keyof typeof SOURCES;

/** What outside data can subvert. */
export const HAZARDS = [
  'shell',
  'program',
  'option',
  'sql',
  'statement',
  'nosql',
  'code',
  'template',
  'reflection',
  'path',
  'join',
  'upload',
  'html',
  'markup',
  'url',
  'redirect',
  'deserialise',
  'regex',
  'query',
  'size',
  'key',
  'custom',
] as const;
export type Hazard = (typeof HAZARDS)[number];

/** A set of hazards, one bit each. */
export type Mask = number;

/** Text that is put together for a sink, and is safe when it would be safe there. */
export const BOUND_FOR: Partial<Record<Hazard, Hazard>> = { markup: 'html', statement: 'sql', join: 'path' };

export function maskOf(...hazards: Hazard[]): Mask {
  return hazards.reduce((mask, hazard) => mask | (1 << HAZARDS.indexOf(BOUND_FOR[hazard] ?? hazard)), 0);
}

/** Only a team's own sanitisers make a value safe for a team's own sinks. */
export const BUILT_IN: Mask = maskOf(...HAZARDS) & ~maskOf('custom');

/** One language's libraries. Every entry is a pattern, as patterns.ts defines it. */
export interface Library {
  sources: Partial<Record<SourceKind, string[]>>;
  sinks: Partial<Record<Hazard, string[]>>;
  /** Those that the name alone does not give away. `all` is for every hazard. */
  sanitisers: Partial<Record<Hazard | 'all', string[]>>;
  /** Annotations that mark a parameter, or all of a function's parameters, as request data. */
  requestAnnotations?: RegExp;
  /** Base classes whose public methods take request data. */
  controllers?: RegExp;
  /** Calls that fill their last argument from a request. */
  binders?: string[];
  /** A string that a request handler returns is sent as HTML. */
  returnsHtml?: boolean;
  /** Calls whose callbacks take a request and a response. */
  routers?: string[];
  /** Assigning to a new name declares it. */
  implicitDeclarations?: boolean;
  /** A class's fields and methods are in scope without `this`. */
  implicitThis?: boolean;
  /** A body's last expression is its result. */
  implicitReturn?: boolean;
  /** `sprintf` and its kin write to their first argument. */
  fillsBuffers?: boolean;
  /** Tells a function that other modules cannot call. */
  isPrivate?(name: string, modifiers: readonly string[]): boolean;
}

import { memo } from '../core/memo.ts';
import type { ProgramLanguage } from '../languages/names.ts';
import { child, children, dottedName, enclosing, textOf } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import { LIBRARIES } from './languages/index.ts';
import { Paths } from './paths.ts';
import { PatternSet } from './patterns.ts';
import { Scopes } from './scopes.ts';
import { CLEAN, type Value, derived, field, fromOrigin } from './value.ts';
import { BUILT_IN, type Hazard, type Library, type Mask, type SourceKind, maskOf } from './vocabulary.ts';

/** A team's additions to a language's library. */
export interface Extras {
  sources: string[];
  sanitizers: string[];
}

/** How Rust's web frameworks ask for a part of the request. */
const EXTRACTOR = /^(web::)?(Path|Query|Form|Json)<(?![iu]\d|Uuid)/;
const HARMLESS_TYPE =
  /^(u?(int|long|short|float|double|bool|byte|number|decimal)(eger|ean|8|16|32|64)?|[iuf](8|16|32|64|size)|size_t|bigint|UUID|Guid|(Local)?Date(Time)?|Duration|Model|ModelMap|BindingResult|Principal|Locale|Pageable|\w*Response(Writer)?|Session|\w*Service)\??$/i;

interface Compiled {
  sources: PatternSet<SourceKind | 'custom'>;
  sanitisers: PatternSet<Mask>;
  binders: PatternSet;
}

function compile({ sources, sanitisers, binders = [] }: Library, extras?: Extras): Compiled {
  const compiled: Compiled = {
    sources: new PatternSet(),
    sanitisers: new PatternSet(),
    binders: new PatternSet().add(binders, undefined),
  };
  compiled.sources.add(extras?.sources ?? [], 'custom');
  for (const [kind, patterns] of Object.entries(sources)) compiled.sources.add(patterns, kind as SourceKind);
  compiled.sanitisers.add(extras?.sanitizers ?? [], ~0);
  for (const [hazard, patterns] of Object.entries(sanitisers)) {
    compiled.sanitisers.add(patterns, hazard === 'all' ? BUILT_IN : maskOf(hazard as Hazard));
  }
  return compiled;
}

const compiledLibrary = memo((library: Library) => compile(library));

/** A file's variables and dotted paths. */
export const namesOf = memo((program: Program): { library: Library; scopes: Scopes; paths: Paths } => {
  const library = LIBRARIES[program.language as ProgramLanguage];
  const scopes = new Scopes(program, library);
  return { library, scopes, paths: new Paths(scopes, library) };
});

/** What a language's library says about one file's expressions. */
export class FlowContext {
  readonly library: Library;
  readonly scopes: Scopes;
  readonly paths: Paths;
  /** A number can still be too large. */
  readonly numberMask: Mask = BUILT_IN & ~maskOf('size');
  /** `replace` with a plain string replaces every occurrence. */
  readonly replacesAll: boolean;
  private readonly compiled: Compiled;

  constructor(
    readonly program: Program,
    extras?: Extras,
  ) {
    ({ library: this.library, scopes: this.scopes, paths: this.paths } = namesOf(program));
    this.replacesAll = this.library !== LIBRARIES.javascript;
    this.compiled = extras ? compile(this.library, extras) : compiledLibrary(this.library);
  }

  /** The outside data that enters here, unless `owner` already carries it. */
  sourceAt(node: Node, owner: Value, patternDepth = 0): Value | undefined {
    const paths = [...this.paths.of(node)];
    // A nested pattern reads a source and its properties in one step.
    for (let up = 1; up < Math.min(patternDepth, 3); up++)
      paths.push(...paths.map((path) => path.replace(/\.[^.]*$/, '')));
    const [match] = this.compiled.sources.match(paths);
    if (!match || (match.pattern.use === 'call' && node.kind !== 'call')) return undefined;
    if (owner.taints.some((taint) => taint.kind === match.tag)) return undefined;
    // Named by its spelling, so that a check on one mention covers the others.
    const spelling = dottedName(node.kind === 'call' ? child(node, 'callee') : node) ?? node.start;
    const argument = children(node, 'argument')[0];
    let value = fromOrigin(match.tag, node, `${match.tag}@${this.scopes.bindingOf(rootOf(node))?.key}:${spelling}`);
    if (argument?.kind === 'string') value = field(value, argument.value ?? '');
    return match.pattern.guess ? derived([value], 1) : value;
  }

  parameterSource(parameter: Node): Value | undefined {
    const annotations = [...children(parameter, 'annotation'), ...children(parameter.parent, 'annotation')];
    const { requestAnnotations, controllers } = this.library;
    const base = parameter.parent?.modifiers.includes('public')
      ? child(enclosing(parameter, 'class'), 'base')
      : undefined;
    const isRequest =
      annotations.some((annotation) => requestAnnotations?.test(annotation.name ?? '')) ||
      controllers?.test(base?.value ?? '') ||
      EXTRACTOR.test(child(parameter, 'type')?.value ?? '');
    const isContainer =
      /Request|Context/.test(child(parameter, 'type')?.value ?? '') ||
      /Depends\(/.test(textOf(this.program, parameter));
    const isConverted = annotations.some((annotation) =>
      new RegExp(`<(int|float|uuid):${parameter.name?.replace(/\W/g, '')}>`).test(textOf(this.program, annotation)),
    );
    if (isConverted) return CLEAN;
    if (!isRequest || isContainer || /^\$?req(uest)?$/.test(parameter.name ?? '')) return undefined;
    const type = child(parameter, 'type');
    const written = type ? (type.value ?? type.name ?? '') : 'string';
    if (
      written.startsWith('Literal[') ||
      children(parameter, 'annotation').some(({ name = '' }) => /Principal|CurrentUser/.test(name))
    )
      return CLEAN;
    // A class of the project's own may be an enumeration, or hold only numbers.
    return /str|\bany\b|dict|map|object/i.test(written)
      ? fromOrigin('request', parameter)
      : derived([fromOrigin('request', parameter)], 1);
  }

  /** The request data that a call writes into its last argument. */
  boundAt(call: Node, receiver: Value): Value | undefined {
    const binds = this.compiled.binders.has(this.paths.of(call));
    // The fields' types are not known here, and a number is harmless.
    if (binds) return derived([fromOrigin('request', call)], 1);
    return call.name === 'Decode' && receiver.taints.length > 0 ? derived([receiver], 1) : undefined;
  }

  sanitiserAt(call: Node): Mask {
    return this.compiled.sanitisers.match(this.paths.of(call)).reduce((mask, { tag }) => mask | tag, 0);
  }

  /** Whether a parameter, a variable or a cast has a type that cannot hold text. */
  isHarmlessType(node: Node): boolean {
    const type = child(node, 'type');
    return !!type && HARMLESS_TYPE.test((type.value ?? type.name ?? '').replace(/.*\./, ''));
  }
}

/** The name that a chain of properties and calls starts from. */
function rootOf(node: Node): Node {
  const inner = child(node, 'callee') ?? child(node, 'object');
  return inner ? rootOf(inner) : node;
}

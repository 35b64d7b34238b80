import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';
import { memo } from '../core/memo.ts';
import type { Program } from '../languages/program.ts';
import { importsOf } from '../semantic/names.ts';
import {
  BUILT_IN,
  type Check,
  type Effect,
  type Mask,
  NUMBER,
  PARTIAL_SANITISERS,
  type PartialSanitiser,
  type SinkKind,
  type SourceKind,
  markOf,
  maskOf,
} from './kinds.ts';
import { type Hit, type Name, PatternSet } from './patterns.ts';
import type { Framework, RouteModel, ValidatorModel } from './schema.ts';

/** What each table's patterns stand for. */
export interface Meanings {
  sources: SourceKind;
  sinks: SinkKind;
  sanitizers: Mask;
  propagators: Effect;
  checks: Check;
  results: string;
  types: keyof NonNullable<Framework['types']>;
  parameters: keyof NonNullable<Framework['parameters']>;
  calls: keyof NonNullable<Framework['calls']>;
  routeCalls: RouteModel;
  routeAnnotations: RouteModel;
  routeBases: RouteModel;
  routeViews: RouteModel;
  routeNames: RouteModel;
  parsers: ValidatorModel;
  ruleLists: ValidatorModel;
  modelBases: ValidatorModel;
}
export type TableName = keyof Meanings;

export interface Row<Meaning> {
  meaning: Meaning;
  framework: Framework;
}

type SanitiserKind = SinkKind | PartialSanitiser | 'all' | 'number';

/** A team's patterns, or a rule's own. */
export interface Additions {
  sources?: Partial<Record<SourceKind, string[]>>;
  sinks?: Partial<Record<SinkKind, string[]>>;
  sanitizers?: Partial<Record<SanitiserKind, string[]>>;
}

type Rows<Meaning> = [Meaning, string[] | undefined][];

const entries = <Key extends string>(table: Partial<Record<Key, string[]>> = {}): Rows<Key> =>
  Object.entries(table) as Rows<Key>;
const routes = ({ routes = [] }: Framework, key: 'call' | 'annotation' | 'base' | 'view' | 'named'): Rows<RouteModel> =>
  routes.map((route) => [route, route[key]]);

const isPartial = (kind: string): kind is PartialSanitiser => (PARTIAL_SANITISERS as readonly string[]).includes(kind);

function cleanedBy(kind: SanitiserKind): Mask {
  if (isPartial(kind)) return markOf(kind);
  return kind === 'all' ? BUILT_IN : kind === 'number' ? NUMBER : kind === 'custom' ? ~0 : maskOf(kind);
}

const ROWS: { [Table in TableName]: (framework: Framework) => Rows<Meanings[Table]> } = {
  sources: ({ sources }) => entries(sources),
  sinks: ({ sinks }) => entries(sinks),
  sanitizers: ({ sanitizers }) => entries(sanitizers).map(([kind, patterns]) => [cleanedBy(kind), patterns]),
  propagators: ({ propagators }) => entries(propagators),
  checks: ({ checks }) => entries(checks),
  results: ({ results }) => entries(results),
  types: ({ types }) => entries(types),
  parameters: ({ parameters }) => entries(parameters),
  calls: ({ calls }) => entries(calls),
  routeCalls: (framework) => routes(framework, 'call'),
  routeAnnotations: (framework) => routes(framework, 'annotation'),
  routeBases: (framework) => routes(framework, 'base'),
  routeViews: (framework) => routes(framework, 'view'),
  routeNames: (framework) => routes(framework, 'named'),
  parsers: ({ validator }) => (validator ? [[validator, validator.parse]] : []),
  ruleLists: ({ validator }) => (validator ? [[validator, validator.rules]] : []),
  modelBases: ({ validator }) => (validator ? [[validator, validator.models]] : []),
};

/** The frameworks of one language, with a team's additions. Each table is built when it is first asked for. */
export class Models {
  private readonly tables = new Map<TableName, PatternSet<Row<unknown>>>();

  constructor(
    readonly frameworks: readonly Framework[],
    private readonly additions: readonly Additions[],
  ) {}

  table<Table extends TableName>(name: Table): PatternSet<Row<Meanings[Table]>> {
    let table = this.tables.get(name);
    if (!table) {
      table = new PatternSet(name === 'propagators' || name === 'checks' || name === 'types');
      for (const framework of [...this.additions, ...this.frameworks]) {
        for (const [meaning, patterns = []] of ROWS[name](framework))
          table.add(patterns, { meaning, framework }, this.isAddition(framework) || name === 'types');
      }
      this.tables.set(name, table);
    }
    return table as PatternSet<Row<Meanings[Table]>>;
  }

  isAddition(framework: Framework): boolean {
    return this.additions.includes(framework);
  }

  /** The rows that name one of these and apply in this file. A team means its patterns as they are spelt. */
  match<Table extends TableName>(name: Table, names: readonly Name[], program: Program): Hit<Row<Meanings[Table]>>[] {
    return this.table(name)
      .match(names)
      .filter(({ tag, path }) => isUsed(tag.framework, program) || owns(tag.framework, path))
      .map((hit) => (this.isAddition(hit.tag.framework) ? { ...hit, guess: hit.pattern.guess } : hit));
  }
}

/** Whether a module or a resolved name lies inside the framework. */
export function owns({ imports = [] }: Framework, path: string): boolean {
  return imports.some((start) => path.startsWith(start) && !/^[\w-]/.test(path.slice(start.length)));
}

const usedIn = memo<Program, Map<Framework, boolean>>(() => new Map());

export function isUsed(framework: Framework, program: Program): boolean {
  if (!framework.imports) return true;
  const used = usedIn(program);
  if (!used.has(framework))
    used.set(
      framework,
      importsOf(program).some(({ module }) => owns(framework, module)),
    );
  return used.get(framework) === true;
}

const loaded = new Map<string, Models>();
const MAX_LOADED = 200;

export function modelsOf(language: string, additions: readonly Additions[] = []): Models {
  const key = additions.length > 0 ? language + JSON.stringify(additions) : language;
  let models = loaded.get(key);
  if (!models) {
    const frameworks =
      additions.length > 0
        ? modelsOf(language).frameworks
        : (JSON.parse(readFileSync(assetPath(`frameworks/${language}.json`), 'utf8')) as Framework[]);
    if (loaded.size >= MAX_LOADED) loaded.clear();
    loaded.set(key, (models = new Models(frameworks, additions)));
  }
  return models;
}

import { messageOf } from '../core/errors.ts';
import { type Severity, rank } from '../core/severity.ts';
import type { Language } from '../languages/names.ts';
import type { TeamFlow } from '../frameworks/schema.ts';
import { fillCaptures } from './captures.ts';
import { TOOLS } from '../checks/registry.ts';
import { checkAstPattern } from './triggers/ast.ts';
import { compilePattern, loadLinearEngine } from './triggers/pattern.ts';
import { PolicyDocument, type Place } from './document.ts';
import { modelSettingsOf } from './model.ts';
import {
  PolicyFileSchema,
  type ContainerEntry,
  type ExampleEntry,
  type RuleEntry,
  type SearchEntry,
} from './schema.ts';
import { MAX_BRACE_FORMS, expandBraces } from './scope.ts';
import { didYouMean } from './spelling.ts';
import type { Check, Container, Example, PatternSearch, Policy, Rule, Search, Trigger } from './types.ts';
import { validate } from './validate.ts';

/** Built-in rules of earlier releases. A policy that changes one still loads. */
const RETIRED_RULES = new Set(['regression/slight-edit']);

const PROSE_KEYS = new Set('description message suggestion wrong_if ask examples model definitions'.split(' '));

interface CompileOptions {
  /** The file is one of the product's own. */
  trusted?: boolean;
  /** Parse each `ast` pattern now, which loads grammars, rather than when a file could match it. */
  thorough?: boolean;
}

interface Context extends CompileOptions {
  document: PolicyDocument;
}

/** Checks a policy file and lays it over the `inherited` rules. Throws a ReviewError that lists its faults. */
export async function compilePolicy(
  text: string,
  path: string,
  inherited: Rule[],
  options: CompileOptions,
): Promise<Omit<Policy, 'hash'>> {
  const document = new PolicyDocument(text, path);
  const file = validate(PolicyFileSchema, document.data ?? {}, document)?.output ?? {};
  document.throwFaults();

  checkEncoding(file, [], document);
  for (const glob of Object.keys(file.imports ?? {})) checkGlobs([glob], ['imports', glob], document);
  checkGlobs(file.scope?.include, ['scope', 'include'], document);
  checkGlobs(file.scope?.exclude, ['scope', 'exclude'], document);
  const known = new Map(inherited.map((rule) => [rule.id.toLowerCase(), rule]));
  const rules = new Map(known);
  const seen = new Map<string, number>();
  for (const [index, entry] of (file.rules ?? []).entries()) {
    const place = ['rules', index];
    const id = entry.id.toLowerCase();
    const first = seen.get(id);
    const parent = known.get(id);
    seen.set(id, first ?? index);
    if (!parent && !entry.triggers && RETIRED_RULES.has(id)) continue;
    if (first !== undefined) {
      document.fault(place, `Duplicate id "${entry.id}", first used on line ${document.lineOf(['rules', first])}`);
    } else if (!parent && !entry.triggers && !entry.ask && !entry.requires) {
      const hint = didYouMean(entry.id, [...known.keys()]);
      document.fault(place, `"${entry.id}" has no triggers, and is not a built-in rule. ${hint}`);
    } else {
      rules.set(id, await compileRule(entry, parent, place, { document, ...options }));
      if (entry.severity === 'off') rules.delete(id);
    }
  }
  document.throwFaults();

  return {
    rules: [...rules.values()].map((rule) => (file.flow ? withTeamFlow(rule, file.flow) : rule)),
    scope: file.scope ?? {},
    minSeverity: toSeverity(file.min_severity) ?? 'MEDIUM',
    model: modelSettingsOf(file.model),
    imports:
      file.imports &&
      Object.entries(file.imports).map(([glob, level]) => ({
        rules: [glob],
        severity: level === 'off' ? level : (level.toUpperCase() as Severity),
      })),
    walkthrough: file.walkthrough,
    contextLines: file.context_lines,
    maxLineComments: file.max_line_comments,
  };
}

/** Tells every flow search of a rule about the team's own sources, sinks and sanitisers. */
function withTeamFlow(rule: Rule, team: TeamFlow): Rule {
  const withTeam = <Each extends Container>(search: Each): Each =>
    'tool' in search && search.tool === 'flow' ? { ...search, args: { ...search.args, team } } : search;
  return {
    ...rule,
    triggers: rule.triggers.map(withTeam),
    unless: rule.unless?.map(withTeam),
    actions: rule.actions?.map(withTeam),
  };
}

/** A search or a glob with a damaged letter would silently match nothing. In a message it does no harm. */
function checkEncoding(value: unknown, place: Place, document: PolicyDocument): void {
  if (typeof value === 'string' && value.includes('\uFFFD')) {
    document.fault(place, 'This has a character that is not UTF-8. Save the file as UTF-8');
  }
  for (const [key, inner] of typeof value === 'object' ? Object.entries(value ?? {}) : []) {
    if (!PROSE_KEYS.has(key)) checkEncoding(inner, [...place, key], document);
  }
}

function checkGlobs(globs: string[] | undefined, place: Place, document: PolicyDocument): void {
  if (globs?.length === 0 && place.at(-1) !== 'exclude')
    document.fault(place, 'This is empty, so no file would be read');
  for (const [index, glob] of (globs ?? []).entries()) {
    if (glob.length > 1000 || expandBraces(glob).length > MAX_BRACE_FORMS) {
      document.fault([...place, index], `A glob may have 1000 characters and ${MAX_BRACE_FORMS} forms at most`);
    }
  }
}

function toSeverity(level: string | undefined): Severity | undefined {
  return level?.toUpperCase() as Severity | undefined;
}

async function compileRule(entry: RuleEntry, parent: Rule | undefined, place: Place, context: Context): Promise<Rule> {
  const { document, trusted } = context;
  const { severity, triggers, inside, not_inside: notInside, unless, actions, examples, ...plain } = entry;
  const level = toSeverity(severity) ?? parent?.severity ?? 'MEDIUM';
  const languages = entry.languages ?? parent?.languages;
  checkGlobs(entry.paths, [...place, 'paths'], document);
  if (entry.languages?.length === 0) document.fault([...place, 'languages'], 'languages is empty');
  checkGlobs(entry.requires, [...place, 'requires'], document);
  if (!parent && !triggers) {
    if (entry.ask) document.fault(place, `"${entry.id}" needs triggers, to say where its question is asked`);
    else if (!entry.paths) document.fault(place, `"${entry.id}" needs paths, to say which changes require others`);
    else if (inside ?? notInside ?? unless ?? actions)
      document.fault(place, `"${entry.id}" has conditions, but no triggers`);
  }

  async function compileAll(key: string, entries: SearchEntry[] = []): Promise<(Trigger & Check)[]> {
    const searches: (Trigger & Check)[] = [];
    for (const [index, each] of entries.entries()) {
      searches.push(await compileSearch(each, languages, [...place, key, index], context));
    }
    return searches;
  }
  async function compileContainers(key: string, entries: ContainerEntry[]): Promise<Container[]> {
    const containers: Container[] = [];
    for (const [index, { kind, ...search }] of entries.entries()) {
      const at = [...place, key, index];
      if (kind && Object.keys(search).some((other) => other !== 'languages')) document.fault(at, 'kind stands alone');
      if (search.flow ?? search.tool) document.fault(at, `${key} takes kind, ast or pattern`);
      containers.push(
        kind ? { kind, languages: search.languages } : await compileSearch(search, languages, at, context),
      );
    }
    return containers;
  }
  const toExamples = (key: 'bad' | 'good'): Example[] =>
    (examples?.[key] ?? []).map((each, index) => toExample(each, [...place, 'examples', key, index], document));

  return {
    description: entry.message ?? entry.id,
    ...parent,
    ...plain,
    id: parent?.id ?? entry.id,
    origin: trusted ? 'built-in' : parent ? 'overridden' : 'policy',
    severity: level,
    ...(parent && rank(level) < rank(parent.severity) && { raised: true }),
    triggers: triggers ? await compileAll('triggers', triggers) : (parent?.triggers ?? []),
    ...(inside && { inside: await compileContainers('inside', inside) }),
    ...(notInside && { not_inside: await compileContainers('not_inside', notInside) }),
    // A team's exception adds to the built-in ones.
    unless: [...(parent?.unless ?? []), ...(await compileAll('unless', unless))],
    actions: [...(parent?.actions ?? []), ...(await compileAll('actions', actions))],
    examples: examples && { bad: toExamples('bad'), good: toExamples('good') },
  };
}

async function compileSearch(
  entry: SearchEntry,
  ruleLanguages: Language[] | undefined,
  place: Place,
  context: Context,
): Promise<Trigger & Check> {
  const { document } = context;
  const { pattern, ast, flow, tool, args, where, ...plain } = entry;
  if ([pattern, ast, flow, tool].filter(Boolean).length !== 1) {
    document.fault(place, 'Give exactly one of pattern, ast, flow and tool');
    return { pattern: '' };
  }
  if (args && !tool) document.fault([...place, 'args'], 'args belongs with tool');
  for (const language of entry.languages ?? []) {
    if (ruleLanguages?.includes(language) === false) {
      document.fault([...place, 'languages'], `${language} is not among the rule's languages`);
    }
  }

  let search: Search;
  if (pattern) search = await toPattern(pattern, [...place, 'pattern'], context);
  else if (ast) {
    const fault = await checkAstPattern(ast, entry.languages ?? ruleLanguages, context.thorough ?? false);
    if (fault) document.fault([...place, 'ast'], fault);
    search = { ast };
  } else search = toToolCall(tool ?? 'flow', flow ?? args, place, flow ? 'flow' : 'args', document);

  const conditions: [string, PatternSearch][] = [];
  for (const [name, text] of Object.entries(where ?? {})) {
    conditions.push([name.replace(/^\$+/, ''), await toPattern(text, [...place, 'where', name], context)]);
  }
  return { ...search, ...plain, ...(where && { where: Object.fromEntries(conditions) }) };
}

async function toPattern(pattern: string, place: Place, { document, trusted }: Context): Promise<PatternSearch> {
  await loadLinearEngine();
  try {
    // An action's pattern is complete only once it has a candidate's captures.
    const sample = fillCaptures(pattern, new Proxy({}, { get: () => 'x' }));
    compilePattern({ pattern: sample });
    if (trusted) compilePattern({ pattern: sample, trusted });
  } catch (error) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(pattern) ? '. RE2 has no lookaround or back-references: use unless' : '';
    document.fault(place, `Bad pattern: ${messageOf(error).replace('error parsing regexp: ', '')}${hint}`);
  }
  return trusted ? { pattern, trusted } : { pattern };
}

function toToolCall(name: string, args: unknown, place: Place, key: string, document: PolicyDocument): Search {
  const tool = TOOLS.get(name.toLowerCase());
  if (!tool) document.fault([...place, 'tool'], `Unknown tool "${name}". ${didYouMean(name, [...TOOLS.keys()])}`);
  const checked = tool && validate(tool.args, args ?? {}, document, [...place, key]);
  return { tool: tool?.name ?? name, args: checked?.input as Record<string, unknown> };
}

function toExample(entry: ExampleEntry, place: Place, document: PolicyDocument): Example {
  if (typeof entry === 'string') return { after: entry };
  const { code, after, ...plain } = entry;
  if ((code === undefined) === (after === undefined)) document.fault(place, 'Give code, or before and after');
  return { ...plain, after: code ?? after ?? '' };
}

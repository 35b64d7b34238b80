import { readFile, stat } from 'node:fs/promises';
import * as v from 'valibot';
import { inMebibytes } from '../change/limits.ts';
import { decode } from '../change/text.ts';
import type { Severity } from '../core/severity.ts';
import { maskSecrets } from '../secrets/mask.ts';

const LARGEST = 200 * 2 ** 20;
const LONGEST_TEXT = 1000;

const Text = v.nullish(v.string());
const Integer = v.nullish(v.pipe(v.number(), v.integer()));
const listOf = <Item extends v.GenericSchema>(item: Item): v.NullishSchema<v.ArraySchema<Item, undefined>, []> =>
  v.nullish(v.array(item), []);
const Message = v.nullish(v.object({ text: Text, id: Text, arguments: listOf(v.unknown()) }));
const Artifact = v.nullish(v.object({ uri: Text, uriBaseId: Text, index: Integer }));
const Properties = v.nullish(v.object({ tags: v.optional(v.unknown()), 'security-severity': v.optional(v.unknown()) }));
// SARIF spells these in lower case, and not every converter does.
const Keyword = v.nullish(v.pipe(v.string(), v.trim(), v.toLowerCase()));
const Notices = listOf(v.object({ level: Keyword, message: Message }));

const RuleSchema = v.object({
  id: Text,
  shortDescription: Message,
  helpUri: Text,
  messageStrings: v.nullish(v.record(v.string(), Message)),
  defaultConfiguration: v.nullish(v.object({ level: Keyword })),
  properties: Properties,
});

const ResultSchema = v.object({
  ruleId: Text,
  ruleIndex: Integer,
  rule: v.nullish(v.object({ id: Text })),
  kind: Keyword,
  level: Keyword,
  message: Message,
  baselineState: Keyword,
  suppressions: listOf(v.object({ status: Keyword })),
  locations: listOf(
    v.object({
      physicalLocation: v.nullish(
        v.object({ artifactLocation: Artifact, region: v.nullish(v.object({ startLine: Integer, endLine: Integer })) }),
      ),
    }),
  ),
  properties: Properties,
});

const RunSchema = v.object({
  tool: v.object({
    driver: v.object({ name: v.string(), rules: listOf(RuleSchema) }),
    extensions: listOf(v.object({ rules: listOf(RuleSchema) })),
  }),
  invocations: listOf(
    v.object({
      executionSuccessful: v.nullish(v.boolean()),
      toolExecutionNotifications: Notices,
      toolConfigurationNotifications: Notices,
    }),
  ),
  originalUriBaseIds: v.nullish(v.record(v.string(), Artifact)),
  artifacts: listOf(v.object({ location: Artifact })),
  results: listOf(ResultSchema),
});

const LogSchema = v.object({ version: v.literal('2.1.0'), runs: v.array(RunSchema) });

type Run = v.InferOutput<typeof RunSchema>;
type Rule = v.InferOutput<typeof RuleSchema>;
type Result = v.InferOutput<typeof ResultSchema>;

/** One open result of another tool. */
export interface ToolResult {
  /** The tool's name and its own id for the rule, such as `eslint/no-eval`. */
  ruleId: string;
  description: string;
  helpUri?: string;
  message: string;
  severity: Severity;
  cwe: string[];
  uri: string;
  /** Absent for a result about the whole file. */
  line?: number;
  endLine?: number;
  /** The tool itself compared the two sides. */
  isNew: boolean;
}

export interface SarifFile {
  tools: string[];
  results: ToolResult[];
  /** Why a tool in it did not finish. */
  failures: string[];
}

export async function readSarif(path: string): Promise<SarifFile> {
  if ((await stat(path)).size > LARGEST) throw new Error(`It is larger than ${inMebibytes(LARGEST)}`);
  const log = v.safeParse(LogSchema, JSON.parse(decode(await readFile(path))), { abortEarly: true });
  if (!log.success)
    throw new Error(`${v.getDotPath(log.issues[0]) ?? 'It is not SARIF'}: ${short(log.issues[0].message)}`);
  const { runs } = log.output;
  return { tools: runs.map(toolOf), results: runs.flatMap(resultsOf), failures: runs.flatMap(failuresOf) };
}

function toolOf({ tool }: Run): string {
  return /[a-z\d][\w.-]{0,50}/.exec(tool.driver.name.toLowerCase())?.[0] ?? 'tool';
}

function failuresOf({ tool, invocations }: Run): string[] {
  return invocations
    .filter(({ executionSuccessful }) => executionSuccessful === false)
    .map(({ toolExecutionNotifications, toolConfigurationNotifications }) => {
      const cause = [...toolExecutionNotifications, ...toolConfigurationNotifications].find(
        (it) => it.level === 'error',
      );
      return short(`${tool.driver.name} did not finish${cause?.message?.text ? `: ${cause.message.text}` : ''}`);
    });
}

function resultsOf(run: Run): ToolResult[] {
  const { driver, extensions } = run.tool;
  const rules = new Map([...extensions, driver].flatMap((part) => part.rules.map((rule) => [rule.id, rule] as const)));
  const tool = toolOf(run);
  return run.results.filter(isOpen).flatMap((result) => {
    const { artifactLocation, region } = result.locations[0]?.physicalLocation ?? {};
    const uri = uriOf(artifactLocation, run);
    if (!uri) return [];
    const givenId = result.ruleId ?? result.rule?.id;
    const rule = givenId ? rules.get(givenId) : driver.rules[result.ruleIndex ?? -1];
    // Only these characters can stand in a policy or an `ocr-ignore` comment.
    const id = (givenId ?? rule?.id ?? '').replace(/[^\w./-]+/g, '-').replace(/^[-./]+/, '');
    const ruleId = `${tool}/${id || 'result'}`.slice(0, 200);
    const description = short(rule?.shortDescription?.text ?? ruleId);
    return {
      ruleId,
      description,
      helpUri: rule?.helpUri ? short(rule.helpUri) : undefined,
      message: short(textOf(result, rule)) || description,
      severity: severityOf(result, rule),
      cwe: weaknessesOf(result, rule),
      uri,
      line: region?.startLine || undefined,
      endLine: region?.endLine || undefined,
      isNew: result.baselineState === 'new',
    };
  });
}

function isOpen({ kind, baselineState, suppressions }: Result): boolean {
  return (
    ['fail', 'review', 'open'].includes(kind ?? 'fail') &&
    !['unchanged', 'absent'].includes(baselineState ?? '') &&
    !suppressions.some(({ status }) => (status ?? 'accepted') === 'accepted')
  );
}

function uriOf(given: v.InferOutput<typeof Artifact>, run: Run): string | undefined {
  const location = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  if (!location?.uri) return undefined;
  const base = run.originalUriBaseIds?.[location.uriBaseId ?? '']?.uri;
  return base && !/^(\/|\w+:)/.test(location.uri) ? base.replace(/\/?$/, '/') + location.uri : location.uri;
}

function textOf({ message }: Result, rule: Rule | undefined): string {
  const template = message?.text ?? rule?.messageStrings?.[message?.id ?? '']?.text ?? '';
  return short(template).replace(/\{(\d+)\}/g, (whole, at: number) => short(String(message?.arguments[at] ?? whole)));
}

const SEVERITY_OF_LEVEL: Record<string, Severity> = { error: 'HIGH', note: 'LOW', none: 'LOW' };

/** A security score counts as on GitHub's scale, but stops at HIGH. */
function severityOf(result: Result, rule: Rule | undefined): Severity {
  const score = Number(result.properties?.['security-severity'] ?? rule?.properties?.['security-severity']);
  if (score > 0) return score >= 7 ? 'HIGH' : score >= 4 ? 'MEDIUM' : 'LOW';
  const level = result.level ?? rule?.defaultConfiguration?.level ?? '';
  return (Object.hasOwn(SEVERITY_OF_LEVEL, level) && SEVERITY_OF_LEVEL[level]) || 'MEDIUM';
}

function weaknessesOf(result: Result, rule: Rule | undefined): string[] {
  const tags = JSON.stringify([result.properties?.tags, rule?.properties?.tags]);
  return [...new Set(Array.from(tags.matchAll(/\bcwe-0*(\d{1,5})\b/gi), ([, number]) => `CWE-${number}`))];
}

function short(text: string): string {
  // Half a secret would no longer be recognised, so it is masked before the cut.
  return text.length > LONGEST_TEXT ? maskSecrets(text).slice(0, LONGEST_TEXT) : text;
}

import * as v from 'valibot';
import { CERTAINTIES } from '../core/certainty.ts';
import { LANGUAGES } from '../languages/names.ts';
import { FILE_ROLES } from '../change/role.ts';
import { TeamFlowSchema } from '../frameworks/schema.ts';
import { CONTAINER_KINDS } from './types.ts';
import { Count, Text, about } from './fields.ts';
import { ModelEntrySchema } from './model.ts';

const LEVELS = ['critical', 'high', 'medium', 'low'] as const;

const Language = v.picklist(LANGUAGES);
const Region = v.picklist(['anywhere', 'code', 'comments']);
const Arguments = v.record(v.string(), v.unknown());

const search = {
  pattern: about('A regular expression in RE2 syntax, tried on each line.', Text),
  ast: about('An ast-grep code pattern, such as db.query($SQL, $$$).', Text),
  flow: about('Data that reaches a sink: sources, sinks and sanitizers.', Arguments),
  tool: about('The name of a built-in analysis.', Text),
  args: about("The tool's arguments.", Arguments),
  languages: about("Only for these of the rule's languages.", v.array(Language)),
  where: about('A regular expression that each named capture must match.', v.record(v.string(), Text)),
};

const TriggerSchema = v.strictObject({
  ...search,
  certainty: about('likely stops at HIGH; suspected is reported only if the model agrees.', v.picklist(CERTAINTIES)),
  message: about("Replaces the rule's message.", Text),
  fix: about("Replaces the rule's fix.", v.string()),
});

const CheckSchema = v.strictObject({
  ...search,
  within: about('How near to the match it must be. Default: line.', v.picklist(['line', 'function', 'file'])),
  in: about('Whether a pattern counts in a comment. Under unless, in a rule about code, it does not.', Region),
});

const ContainerSchema = v.strictObject({
  ...search,
  kind: about('A kind of code, in any language.', v.picklist(CONTAINER_KINDS)),
});

const ExampleSchema = v.union([
  v.string(),
  v.strictObject({
    language: about("Default: the rule's first language.", Language),
    path: about("The file's name, where it matters.", Text),
    code: about('A new file.', v.string()),
    before: about('The file before the change.', v.string()),
    after: about('The file after the change.', v.string()),
    files: about('Other files, by path, that the change leaves as they are.', v.record(v.string(), v.string())),
    changed: about('The paths of other files that the change adds.', v.array(Text)),
    certainty: about('How sure the rule must be of a bad example.', v.picklist(CERTAINTIES)),
    line: about('The line that must be reported.', Count),
    fixed: about("What the file becomes under the rule's fix.", v.string()),
  }),
]);

const RuleSchema = v.strictObject({
  id: v.pipe(v.string(), v.regex(/^\w[\w./-]*$/, 'An id is made of letters, digits and . _ - /')),
  description: about('What the rule demands, in one line.', Text),
  severity: about('Default: medium. off retires a rule.', v.picklist([...LEVELS, 'off'])),
  languages: about('Default: every file.', v.array(Language)),
  paths: about('Globs of the files to read. ! excludes.', v.array(Text)),
  roles: about('The kinds of file to read.', v.array(v.picklist(FILE_ROLES))),
  in: about('Where a pattern may start. Default: anywhere.', Region),
  triggers: about('Any one of these finds a candidate.', v.pipe(v.array(TriggerSchema), v.nonEmpty('It is empty'))),
  inside: about('A candidate must lie inside a match of one of these.', v.array(ContainerSchema)),
  not_inside: about('A candidate must not lie inside a match of any of these.', v.array(ContainerSchema)),
  requires: about("Globs. A change that touches the rule's paths must touch one of these too.", v.array(Text)),
  unless: about('Any one of these clears a candidate.', v.array(CheckSchema)),
  actions: about('All of these must confirm a candidate. They can use its captures.', v.array(CheckSchema)),
  ask: about('A question for the model. The candidate is reported on a yes.', Text),
  max_per_file: about('The most findings in one file, unless they block.', v.pipe(Count, v.minValue(1))),
  cwe: about('Such as CWE-89.', v.array(v.pipe(v.string(), v.regex(/^CWE-\d+$/, 'A weakness is written as CWE-89')))),
  message: about('Default: the description. $1 and $NAME stand for captures.', Text),
  suggestion: about('What to do about it.', Text),
  wrong_if: about('What would make the finding wrong.', Text),
  fix: about('Replaces the matched text.', v.string()),
  examples: about(
    'Run by ocr rules test.',
    v.strictObject({ bad: v.optional(v.array(ExampleSchema)), good: v.optional(v.array(ExampleSchema)) }),
  ),
});

export const PolicyFileSchema = v.strictObject({
  version: about('The version of this format.', v.literal(1)),
  scope: about(
    'The files to review.',
    v.strictObject({ include: v.optional(v.array(Text)), exclude: v.optional(v.array(Text)) }),
  ),
  min_severity: about('The least severity that built-in rules report. Default: medium.', v.picklist(LEVELS)),
  model: v.optional(ModelEntrySchema),
  flow: about("The team's own sources, sinks and sanitizers, for every flow rule.", TeamFlowSchema),
  imports: about(
    'The severity of imported findings, by a glob over their rule ids. The last match decides.',
    v.record(Text, v.picklist([...LEVELS, 'off'])),
  ),
  walkthrough: about(
    'Whether the report lists what the change does to routes, signatures, migrations and the like. Default: true.',
    v.boolean(),
  ),
  context_lines: about('Lines of code shown to the model around a change.', Count),
  max_line_comments: about('The most line comments on a pull request.', Count),
  definitions: about('A place for YAML anchors. Nothing reads it.', v.unknown()),
  rules: about('New rules, and changes to built-in ones.', v.array(RuleSchema)),
});

export type RuleEntry = v.InferOutput<typeof RuleSchema>;
export type SearchEntry = v.InferOutput<typeof TriggerSchema> & v.InferOutput<typeof CheckSchema>;
export type ContainerEntry = v.InferOutput<typeof ContainerSchema>;
export type ExampleEntry = v.InferOutput<typeof ExampleSchema>;

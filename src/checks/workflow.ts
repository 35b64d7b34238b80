import * as v from 'valibot';
import type { Match, SourceTool } from './tool.ts';
import type { Source } from '../syntax/source.ts';

/** Text that whoever opens an issue, a pull request or a fork can choose. */
const OUTSIDERS_TEXT = new RegExp(
  String.raw`^github\.(head_ref|event\.(` +
    String.raw`(issue|pull_request|discussion|comment|review|review_comment|answer)\.(title|body)|` +
    String.raw`pull_request\.head\.(ref|label|repo\.(default_branch|description|homepage))|` +
    String.raw`(workflow_run\.)?(head_commit|commits\.[^.]+)\.(message|(author|committer)\.(name|email))|` +
    String.raw`workflow_run\.(head_branch|display_title|pull_requests\.[^.]+\.head\.ref)|pages\.[^.]+\.(page_name|title)))$`,
  'i',
);
/** Events that an outsider can raise, and whose jobs hold secrets. */
const PRIVILEGED_EVENT = /\b(pull_request_target|workflow_run|issues|issue_comment|discussion(_comment)?|gollum)\b/;
const PULL_REQUEST_CODE =
  /github\.head_ref|\bpull_request\.head\.(sha|ref)|\bworkflow_run\.head_(sha|branch)|refs\/pull\/|gh pr checkout/;
const BUILDS =
  /^\s*(-\s+)?uses:\s*['"]?\.\/|(^|[\s;&|])(\.\/\w|(npm|yarn|pnpm|bun|npx|make|mvn|gradle|pip3?|poetry|tox|pytest|cargo|bundle|rake|composer|dotnet|bash|sh|node|python3?|go (test|run|generate))(\s|$))/;

const BARE_JSON = /(?<=^[^'"`]{0,200})\$\{\{ ?toJSON\([\w.]{1,200}\) ?\}\}/i;

const STEP_OUTCOME = /\bif:[\s${!]*(always|failure|success|cancelled)\(\)[\s}]*$/;

interface Entry {
  line: number;
  text: string;
  /** The keys that lead to this line, its own included. */
  keys: string[];
}

/** Reads YAML by its indentation, which a half-written file or a lone hunk still has. */
function entriesOf({ lines }: Source): Entry[] {
  const open: { indent: number; key: string }[] = [];
  return lines.flatMap((text, index) => {
    const indent = text.search(/[^\s-]/);
    if (indent === -1) return [];
    const top = open.at(-1);
    const inScript = top !== undefined && indent > top.indent && isScript(open.map(({ key }) => key));
    if (!inScript) {
      if (text[indent] === '#') return [];
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      const key = /^["']?([\w-]+)["']?:(\s|$)/.exec(text.slice(indent))?.[1];
      if (key && open.length < 20) open.push({ indent, key });
    }
    return [{ line: index + 1, text, keys: open.map(({ key }) => key) }];
  });
}

function isScript(keys: string[]): boolean {
  const [parent, key] = [keys.at(-2), keys.at(-1)];
  return key === 'run' ? parent === 'steps' || parent === undefined : key === 'script' && parent === 'with';
}

function isPrivileged(entries: Entry[]): boolean {
  return entries.some(({ keys, text }) => keys[0] === 'on' && keys.length <= 2 && PRIVILEGED_EVENT.test(text));
}

/** The values that an expression can yield as they are. A comparison or `contains(…)` yields none. */
function yielded(expression: string): string[] {
  return expression
    .replace(/\[\s*'?([\w*-]+)'?\s*\]/g, '.$1')
    .replace(/\b(contains|startsWith|endsWith)\([^()]*\)/gi, '')
    .split(/\|\||&&|[(),]/)
    .map((part) => part.trim());
}

export const workflowInjection: SourceTool = {
  name: 'workflow-injection',
  description: "An outsider's text that a GitHub workflow pastes into a script. Captures `$expression`.",
  args: v.strictObject({}),
  find(source) {
    const entries = entriesOf(source);
    const certainty = isPrivileged(entries) ? 'proved' : 'likely';
    const tainted = new Set<string>();
    const outsiders = (text: string): string | undefined =>
      [...text.matchAll(/\$\{\{(.{1,500}?)\}\}/g)]
        .flatMap(([, expression = '']) => yielded(expression))
        .find((value) => OUTSIDERS_TEXT.test(value) || tainted.has(value));

    return entries.flatMap(({ line, text, keys }): Match[] => {
      // In github-script, JSON that stands outside any quotes is a literal.
      const expression = outsiders(keys.at(-1) === 'script' ? text.replace(BARE_JSON, '') : text);
      if (expression && keys.at(-2) === 'env') tainted.add(`env.${keys.at(-1)}`);
      return expression && isScript(keys) ? [{ line, captures: { expression }, certainty }] : [];
    });
  },
};

export const untrustedCheckout: SourceTool = {
  name: 'untrusted-checkout',
  description: "A privileged GitHub workflow that checks out a pull request's code and then runs something.",
  args: v.strictObject({}),
  find(source) {
    const entries = entriesOf(source);
    if (!isPrivileged(entries)) return [];
    const jobOf = ({ keys }: Entry): string | undefined => keys[1];
    const lastBuild = new Map(
      entries
        .filter(({ keys, text }) => (isScript(keys) || keys.at(-1) === 'uses') && BUILDS.test(text))
        .map((entry) => [jobOf(entry), entry.line]),
    );
    // A condition or an environment may well stand for a maintainer's approval.
    const guarded = new Set(
      entries
        .filter(
          ({ keys, text }) =>
            ['if', 'environment', 'needs'].some((key) => keys.includes(key)) && !STEP_OUTCOME.test(text),
        )
        .map(jobOf),
    );
    const onPullRequest = entries.some(({ keys, text }) => keys[0] === 'on' && text.includes('pull_request_target'));
    return entries.flatMap((entry): Match[] => {
      const { line, text, keys } = entry;
      const checksOut = keys.at(-1) === 'ref' || (isScript(keys) && /\bcheckout\b/.test(text));
      if (!checksOut || !PULL_REQUEST_CODE.test(text) || (lastBuild.get(jobOf(entry)) ?? 0) < line) return [];
      const certainty = guarded.has(jobOf(entry)) ? 'suspected' : onPullRequest ? 'proved' : 'likely';
      const question = "Can this job run an outsider's pull request before a maintainer has approved it?";
      return [{ line, captures: {}, certainty, question }];
    });
  },
};

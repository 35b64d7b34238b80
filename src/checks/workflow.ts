import * as v from 'valibot';
import { groupBy } from '../core/groups.ts';
import { countWhile } from '../core/order.ts';
import { valuesOf } from './workflow-expression.ts';
import type { Match, SourceTool } from './tool.ts';
import type { Source } from '../syntax/source.ts';

const COMMIT_TEXT = String.raw`(head_commit|commits\.[^.]+)\.(message|(author|committer)\.(name|email))`;

/** Text that an outsider can choose, and the events that give it to a job with secrets. */
const OUTSIDERS_TEXT = (
  [
    [String.raw`event\.issue\.(title|body)`, ['issues', 'issue_comment']],
    [String.raw`event\.comment\.body`, ['issue_comment', 'discussion_comment']],
    [String.raw`event\.(discussion|answer)\.(title|body)`, ['discussion', 'discussion_comment']],
    [String.raw`head_ref|event\.pull_request\.(title|body)`, ['pull_request_target']],
    [
      String.raw`event\.pull_request\.head\.(ref|label|repo\.(default_branch|description|homepage))`,
      ['pull_request_target'],
    ],
    [String.raw`event\.workflow_run\.(head_branch|display_title|${COMMIT_TEXT})`, ['workflow_run']],
    [String.raw`event\.pages\.[^.]+\.(page_name|title)`, ['gollum']],
    [String.raw`event\.(${COMMIT_TEXT}|review(_comment)?\.body|workflow_run\.pull_requests\.[^.]+\.head\.ref)`, []],
  ] satisfies [string, string[]][]
).map(([path, events]) => ({ pattern: new RegExp(String.raw`^github\.(${path})$`, 'i'), events }));
const PRIVILEGED_EVENTS = new Set<string>(OUTSIDERS_TEXT.flatMap(({ events }) => events));

/** A condition that may well keep outsiders from running the job. */
const CHECKS_AUTHOR =
  /author_association|\bactor\b|\.(user|sender)\.login|head(_repository|\.repo)\.|\.event *== *'(push|release)'/;
const PULL_REQUEST_CODE =
  /github\.head_ref|\bpull_request\.head\.(sha|ref)|\bworkflow_run\.head_(sha|branch)|refs\/pull\/|gh pr checkout/;
const BUILDS =
  /^\s*(-\s+)?uses:\s*['"]?\.\/|(^|[\s;&|])(\.\/\w|(npm|yarn|pnpm|bun|npx|make|mvn|gradle|pip3?|poetry|tox|pytest|cargo|bundle|rake|composer|dotnet|bash|sh|node|python3?|go (test|run|generate))(\s|$))/;

const BARE_JSON = /(?<=^[^'"`]{0,200})\$\{\{ ?toJSON\([\w.]{1,200}\) ?\}\}/i;

const STEP_OUTCOME = /\bif:[\s${!]*(always|failure|success|cancelled)\(\)[\s}]*$/;

export interface Entry {
  line: number;
  text: string;
  /** The keys that lead to this line, its own included. */
  keys: string[];
  /** The first lines of the keys and list items that hold it, from the outermost. */
  blocks: number[];
}

/** Reads YAML by its indentation, which a half-written file or a lone hunk still has. */
export function entriesOf({ lines }: Source): Entry[] {
  // A list item has no key.
  const open: { indent: number; line: number; key?: string }[] = [];
  const keys = (): string[] => open.flatMap(({ key }) => key ?? []);
  return lines.flatMap((whole, index) => {
    const line = index + 1;
    const indent = whole.search(/[^\s-]/);
    if (indent === -1) return [];
    const inScript = indent > (open.at(-1)?.indent ?? Infinity) && isScript(keys());
    if (!inScript) {
      if (whole[indent] === '#') return [];
      // A list's dashes may stand at the indentation of its own key.
      const dash = whole.slice(0, indent).indexOf('-');
      const start = dash === -1 ? indent : dash + 0.5;
      while ((open.at(-1)?.indent ?? -1) >= start) open.pop();
      if (dash !== -1) open.push({ indent: start, line });
      const key = /^["']?([\w-]+)["']?:(\s|$)/.exec(whole.slice(indent))?.[1];
      if (key && open.length < 20) open.push({ indent, line, key });
    }
    // In a block or between quotes, `#` starts no YAML comment.
    const text = inScript ? whole : whole.replace(/^([^'"#]*)\s#.*/, '$1');
    return [{ line, text, keys: keys(), blocks: open.map((block) => block.line) }];
  });
}

function isScript(keys: string[]): boolean {
  const [parent, key] = [keys.at(-2), keys.at(-1)];
  return key === 'run' ? parent === 'steps' || parent === undefined : key === 'script' && parent === 'with';
}

function eventsOf(entries: Entry[]): string[] {
  const lines = entries.filter(({ keys }) => keys[0] === 'on' && keys.length <= 2);
  return lines
    .flatMap(({ text }) => text.toLowerCase().match(/\w+/g) ?? [])
    .filter((event) => PRIVILEGED_EVENTS.has(event));
}

/** The values that expressions put into one key's text, each with the entry on which its expression starts. */
function pastedInto(entries: Entry[]): { entry: Entry; value: string }[] {
  // In github-script, JSON that stands outside any quotes is a literal.
  const lines = entries.map(({ keys, text }) => (keys.at(-1) === 'script' ? text.replace(BARE_JSON, '') : text));
  const whole = lines.join('\n');
  let end = 0;
  const ends = lines.map(({ length }) => (end += length + 1));
  return [...whole.matchAll(/\$\{\{([^]{1,1000}?)\}\}/g)].flatMap(({ 1: expression = '', index }) => {
    const entry = entries[countWhile(ends, (each) => each <= index)] as Entry;
    return valuesOf(expression).map((value) => ({ entry, value }));
  });
}

export const workflowInjection: SourceTool = {
  name: 'workflow-injection',
  description: "An outsider's text that a GitHub workflow pastes into a script. Captures `$expression`.",
  args: v.strictObject({}),
  find(source) {
    const entries = entriesOf(source);
    const texts = [...groupBy(entries, ({ blocks }) => blocks.join()).values()];
    // A filter on branches leaves an outsider no name to choose, and as a rule no run to start.
    const filter = entries.filter(({ keys }) => keys.join() === 'on,workflow_run,branches');
    const isFiltered = filter.length > 0;
    const listsEveryBranch = isFiltered && !filter.some(({ text }) => /[*+?]/.test(text));
    const events = eventsOf(entries).filter((event) => event !== 'workflow_run' || !isFiltered);
    // A block is named by the keys and items that lead to it. The workflow itself has the empty name.
    const holder = ({ blocks }: Entry, up: number): string => blocks.slice(0, -up).join();
    const holders = (entry: Entry): string[] => entry.blocks.map((_, up) => holder(entry, up + 1));
    const conditions = entries.filter(({ keys, text }) => keys.at(-1) === 'if' && CHECKS_AUTHOR.test(text));
    const guarded = new Set(conditions.map((entry) => holder(entry, 1)));
    const variables = new Map<string, string[]>();
    for (const text of texts) {
      const [first] = text as [Entry];
      if (first.keys.at(-2) !== 'env') continue;
      const values = pastedInto(text).map(({ value }) => value);
      variables.set(`${holder(first, 2)} env.${first.keys.at(-1)}`, values);
    }

    const scripts = texts.filter(([first]) => isScript(first?.keys ?? []));
    return scripts.flatMap(pastedInto).flatMap(({ entry, value }): Match[] => {
      const origins = holders(entry)
        .map((block) => variables.get(`${block} ${value}`))
        .find(Boolean) ?? [value];
      const kinds = OUTSIDERS_TEXT.filter(({ pattern }) => origins.some((origin) => pattern.test(origin)));
      if (kinds.length === 0 || (listsEveryBranch && origins.every((it) => it.endsWith('.head_branch')))) return [];
      const isPrivileged = kinds.some((kind) => kind.events.some((event) => events.includes(event)));
      const isOpen = isPrivileged && !holders(entry).some((block) => guarded.has(block));
      return [{ line: entry.line, captures: { expression: value }, certainty: isOpen ? 'proved' : 'likely' }];
    });
  },
};

export const untrustedCheckout: SourceTool = {
  name: 'untrusted-checkout',
  description: "A privileged GitHub workflow that checks out a pull request's code and then runs something.",
  args: v.strictObject({}),
  find(source) {
    const entries = entriesOf(source);
    const events = eventsOf(entries);
    if (events.length === 0) return [];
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
    const onPullRequest = events.includes('pull_request_target');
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

import { baseNameOf } from '../change/tree.ts';
import { memo } from '../core/memo.ts';
import { type Source, lineAt } from '../syntax/source.ts';

// Manifests are read by patterns and not parsed: a patch may show only part of one, and each entry needs its line.

export interface Dependency {
  name: string;
  /** A range of versions, a path or an address, without credentials. Empty where none is given. */
  version: string;
  line: number;
  /** The branch of a repository that it follows: empty for the default one. Absent for a release, tag or commit. */
  branch?: string;
}

type Entry = Omit<Dependency, 'line'>;

const READERS: [path: RegExp, read: (source: Source) => Dependency[]][] = [
  [/(^|\/)(package|composer)\.json$/, jsonDependencies],
  [/(^|\/)([\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/, eachLine(requirement)],
  [/(^|\/)(pyproject\.toml|Pipfile|Cargo\.toml|[\w.-]+\.versions\.toml)$/, tomlDependencies],
  [/(^|\/)go\.mod$/, eachLine(goModule)],
  [/(^|\/)Gemfile$|\.gemspec$/, gems],
  [/\.gradle(\.kts)?$/, eachLine(gradleDependency)],
  [/(^|\/)pom\.xml$/, mavenDependencies],
  [/\.(cs|fs|vb)proj$|(^|\/)Directory\.\w+\.props$/, eachLine(nugetPackage)],
  [/^\.github\/workflows\/[^/]+\.ya?ml$/, eachLine(workflowAction)],
];

const LONGEST_LINE = 1000;
const COMMIT_OR_TAG =
  /^[\da-f]{7,64}$|^refs\/tags\/|^(semver|commit|tag)[:=]|(^|[-@/_])v?\d+\.\d+(?!\.x)(\.\d|$|-)|^v\d+$/i;

export function isManifest(path: string): boolean {
  return READERS.some(([pattern]) => pattern.test(path));
}

/** What a manifest asks for directly. Lock files are not read. */
export const dependenciesIn = memo((source: Source): Dependency[] => {
  const found = READERS.find(([pattern]) => pattern.test(source.path))?.[1](source) ?? [];
  return found.map((each) => ({ ...each, version: each.version.replace(/(?<=\/\/)[^/]*@|\?[^#]*/g, '') }));
});

function eachLine(read: (text: string) => Entry | undefined): (source: Source) => Dependency[] {
  return ({ lines }) =>
    lines.flatMap((text, at) => {
      const entry = text.length < LONGEST_LINE ? read(text.trim()) : undefined;
      return entry ? { ...entry, line: at + 1 } : [];
    });
}

/** GitHub's archive of a branch. */
function archivedBranch(address: string): string | undefined {
  const ref =
    /github\.com\/[^/]+\/[^/]+\/(?:archive|tarball|zipball)\/(?:refs\/heads\/)?([^#\s]+?)(?:\.zip|\.tar\.gz)?(?:#|$)/.exec(
      address,
    )?.[1];
  return ref && branchOf(ref);
}

function branchOf(ref = ''): string | undefined {
  return COMMIT_OR_TAG.test(ref) ? undefined : ref;
}

const JSON_SECTION = /^((dev|peer|optional)?dependencies|require(-dev)?)$/i;
const NPM_REPOSITORY =
  /^(git(\+\w+)?:|git@|(github|gitlab|bitbucket):|https:\/\/(github|gitlab)\.com\/[^/]+\/[^/]+$|https:[^#]*\.git(#|$)|\w[\w.-]*\/[\w.-]+(#|$))/;

function jsonDependencies(source: Source): Dependency[] {
  const isComposer = baseNameOf(source.path) === 'composer.json';
  const found: Dependency[] = [];
  const open: string[] = [];
  // A lone hunk may start in the middle of the list.
  const isWhole = source.text.trimStart().startsWith('{');
  // The closing quote is optional, or each unclosed string would be scanned again from its next character.
  const tokens = /"((?:[^"\\\n]|\\.)*)"?(?:\s*:\s*(?:"((?:[^"\\\n]|\\.)*)"?|(\{)))?|[{}]/g;
  for (const { 0: token, 1: name = '', 2: version, 3: brace, index } of source.text.matchAll(tokens)) {
    if (token === '}') open.pop();
    else if (token === '{' || brace) open.push(name);
    if (version === undefined) continue;
    const isListed = JSON_SECTION.test(open.at(-1) ?? '') && open.length <= 2;
    if (!isListed && (isWhole || open.length > 0 || !/^([~^]\d|git\+|github:)/.test(version))) continue;
    const composerBranch = /^dev-([^\s#@]+)(?:@dev)?(?: as .*)?$/.exec(version)?.[1];
    const npmBranch = NPM_REPOSITORY.test(version) ? branchOf(/#(?:head=)?([^&]*)/.exec(version)?.[1]) : undefined;
    found.push({
      name,
      version,
      line: lineAt(source, index),
      branch: isComposer ? composerBranch : (archivedBranch(version) ?? npmBranch),
    });
  }
  return found;
}

/** One of Python's requirements, such as `requests[socks]>=2` or `tool @ git+https://host/tool.git@main`. */
function requirement(written: string): Entry | undefined {
  const text = written.replace(/^(-e|--editable) +|\s(#|--).*|;.*|\\$/g, '').trim();
  const address = /\bgit\+\w+:\/\/[^/]*(\/[^@#\s]*)(?:@([^#\s]+))?/.exec(text);
  const [, name, version = ''] = /^([A-Za-z\d][\w.-]*)(?:\[[^\]]*\])? *(?:$|@ *|(?=[<>=!~(]))(.*)/.exec(text) ?? [];
  const archived = archivedBranch(text);
  const named = name ?? /#egg=([\w.-]+)/.exec(text)?.[1];
  if (archived) return { name: named ?? text.split('/')[4] ?? '', version: version || text, branch: archived };
  if (!address) return name ? { name, version: version.replace(/^==(?=[^,]*$)/, '') } : undefined;
  const repository = baseNameOf(address[1] ?? '').replace(/\.git$/, '');
  return { name: named ?? repository, version: address[0], branch: branchOf(address[2]) };
}

/** The options of an entry in TOML or a Gemfile, which name a repository and its branch alike. */
function withOptions(name: string, options: string, plainVersion: string): Entry {
  const option = (keys: string): string | undefined =>
    new RegExp(`\\b(?:${keys})(?::| *=>?) *["']([^"']*)`).exec(options)?.[1];
  const [repository, pinned, branch] = [option('git|github|gitlab'), option('rev|ref|tag'), option('branch')];
  if (repository === undefined) return { name, version: option('version|path') ?? plainVersion };
  const ref = pinned ?? branch;
  const follows = option('tag') ? undefined : pinned ? branchOf(pinned) : (branch ?? '');
  return { name, version: ref ? `${repository}#${ref}` : repository, branch: follows };
}

const TOML_TABLE = /(^|[.-])dependencies$|^(dev-)?packages$|^patch\.|^(versions|libraries)$|^tool\.uv\.sources$/;
const TOML_LISTS = /^(dependency-groups|project\.optional-dependencies)$/;

function tomlDependencies({ lines }: Source): Dependency[] {
  const found: Dependency[] = [];
  let [table, inList] = ['', false];
  for (const [at, whole] of lines.entries()) {
    const text = whole
      .slice(0, LONGEST_LINE)
      .replace(/(^|\s)#.*/, '')
      .trim();
    const line = at + 1;
    const header = /^\[+([^\]]+)\]+$/.exec(text)?.[1];
    const [, key = '', value = ''] = /^"?([\w.-]+)"? *= *(.*)/.exec(text) ?? [];
    if (header) {
      [table, inList] = [header, false];
      const name = /dependencies\.([\w-]+)$/.exec(header)?.[1];
      const body = name && lines.slice(line, line + 10).join('\n');
      if (name) found.push({ ...withOptions(name, body?.split(/^\[/m)[0] ?? '', ''), line });
    } else if (inList || (value.startsWith('[') && (TOML_LISTS.test(table) || /^(dev-)?dependencies$/.test(key)))) {
      const items = (inList ? text : value).replace(/\{[^}]*\}/g, '');
      const strings = /"([^"]*)"|'([^']*)'/g;
      for (const [, double, single] of items.matchAll(strings)) {
        const entry = requirement(double ?? single ?? '');
        if (entry) found.push({ ...entry, line });
      }
      inList = !items.replace(strings, '').includes(']');
    } else if (key && TOML_TABLE.test(table)) {
      const plain = /^["']([^"']*)/.exec(value)?.[1] ?? '';
      found.push({ ...withOptions(key.replace(/\.workspace$/, ''), value, plain), line });
    }
  }
  return found;
}

function goModule(text: string): Entry | undefined {
  const [, name, version = ''] =
    /^(?:require +)?([\w.-]+\.\w+\/\S+) +(v\d\S*|main|master)(?! *(?:\/\/ indirect|=>))(?:\s|$)/.exec(text) ?? [];
  return name ? { name, version, branch: version.startsWith('v') ? undefined : version } : undefined;
}

function gems(source: Source): Dependency[] {
  const declarations = /^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["']((?:,[ \t]*\n|[^\n#])*)/gm;
  return [...source.text.matchAll(declarations)].map(({ 1: name = '', 2: rest = '', index }) => {
    const ranges = [...rest.matchAll(/["']([<>=~!\d][^"']*)/g)].map(([, range]) => range);
    return { ...withOptions(name, rest, ranges.join(', ')), line: lineAt(source, index) };
  });
}

function gradleDependency(text: string): Entry | undefined {
  const short = /^(?:\w+[ (]+){1,2}["']([\w.-]+:[\w.-]+)(?::([^"']+))?["']/.exec(text);
  const long = /^\w+[ (]+group: *["']([^"']+)["'], *name: *["']([^"']+)["'](?:, *version: *["']?([^"',)]+))?/.exec(
    text,
  );
  const plugin = /^id[ (]+["']([\w.-]+)["']\)? +version[ (]+["']([^"']+)/.exec(text);
  const [name, version = ''] = long ? [`${long[1]}:${long[2]}`, long[3]] : ((short ?? plugin)?.slice(1) ?? []);
  if (!name || (short && !/^(\w*(api|implementation|only|processor|compile|runtime)|classpath|kapt|ksp)\b/i.test(text)))
    return undefined;
  return { name, version, branch: /^([a-z][\w/-]*)-SNAPSHOT$/.exec(version)?.[1] };
}

function mavenDependencies(source: Source): Dependency[] {
  // Comments are matched too, so that an entry inside one is passed over.
  const entries =
    /<!--[^]*?(?:-->|$)|<(?:dependency|parent|plugin)>((?:\s*<(\w+)>[^<]*<\/\2>)+)|<([\w.-]+\.version)>([^<]*)/g;
  return [...source.text.matchAll(entries)].flatMap(({ 1: fields = '', 3: property, 4: value = '', index }) => {
    const field = (tag: string): string => new RegExp(`<${tag}>([^<]*)`).exec(fields)?.[1]?.trim() ?? '';
    const name = property ?? [field('groupId'), field('artifactId')].filter(Boolean).join(':');
    return name ? { name, version: property ? value : field('version'), line: lineAt(source, index) } : [];
  });
}

function nugetPackage(text: string): Entry | undefined {
  const name = /^<Package(?:Reference|Version) .*?\b(?:Include|Update)="([^"]+)"/.exec(text)?.[1];
  return name ? { name, version: /\bVersion="([^"]+)"/.exec(text)?.[1] ?? '' } : undefined;
}

function workflowAction(text: string): Entry | undefined {
  const [, name, ref = '', release] =
    /^(?:- +)?uses: *["']?(\w[^@\s]+)@([^\s"']+)["']?(?: +# *(v?\d\S*))?/.exec(text) ?? [];
  return name
    ? { name, version: /^[\da-f]{40}$/.test(ref) ? `${ref.slice(0, 7)}${release ? ` (${release})` : ''}` : ref }
    : undefined;
}

import * as v from 'valibot';
import type { Tree } from '../../../change/tree.ts';
import { memo } from '../../../core/memo.ts';
import { ON_DISK_NAME } from '../../../frameworks/guesses.ts';
import type { Node } from '../../../languages/program.ts';
import { moduleOf } from '../../../project/index.ts';
import { parameterOf } from '../../../semantic/bindings.ts';
import { argumentsOf } from '../../../semantic/expressions.ts';
import { child, find } from '../../../syntax/nodes.ts';
import { changedCode } from '../../changed-code.ts';
import { matchAt } from '../../match.ts';
import type { SourceTool } from '../../tool.ts';
import { usesOf } from './uses.ts';

/** A library whose parsers are unsafe by default up to some version. */
interface Library {
  calls: string[];
  /** In a file that sets the parser up safely. */
  restricts: RegExp;
  isOld(manifests: string): boolean;
  readsOthersText(call: Node): boolean;
}

const MANIFEST =
  /^([^/]+\/){0,2}([^/]*requirements[^/]*\.txt|pyproject\.toml|setup\.(py|cfg)|(poetry|uv|Pipfile)\.lock|pom\.xml|build\.gradle(\.kts)?|libs\.versions\.toml)$/;
const MAX_MANIFESTS = 16;

/** Those nearest the root, as one text. */
const manifestsOf = memo((tree: Tree): string =>
  tree.paths
    .filter((path) => MANIFEST.test(path))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, MAX_MANIFESTS)
    .map((path) => tree.read(path) ?? '')
    .join('\n'),
);

const isChosenByCaller = (node: Node): boolean =>
  node.kind === 'name' && node.name !== 'self' && !!parameterOf(node) && !ON_DISK_NAME.test(node.name ?? '');

const LIBRARIES = {
  lxml: {
    calls: ['lxml.etree.XMLParser()', 'lxml.{etree,objectify}.{fromstring,XML,parse}() unless 1'],
    restricts: /resolve_entities/,
    isOld: (manifests) => !/\blxml[^\w<]{1,20}(version\W{1,6})?([5-9]|\d\d)\b/.test(manifests),
    readsOthersText: (call) => call.name === 'XMLParser' || !!find(argumentsOf(call)[0], isChosenByCaller),
  },
  snakeyaml: {
    calls: ['Yaml.{load,loadAll,loadAs}()'],
    restricts: /SafeConstructor|getClassForName/,
    // A parent project may set the version, so only an old one that is written here counts.
    isOld: (manifests) =>
      /snake_?yaml(<\/artifactId>\s{0,80}<version|[._-]?version)?[>:=\s'"]{1,8}1\./i.test(manifests),
    readsOthersText: ({ program }) => !program.text.includes('getResource'),
  },
} satisfies Record<string, Library>;

const Arguments = v.strictObject({ library: v.picklist(['lxml', 'snakeyaml']) });

export const oldDefault: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'old-default',
  description:
    "A file's first use of a `library`'s parser with its default settings, where the project's version has unsafe ones: `lxml` or `snakeyaml`. Captures `$call`.",
  args: Arguments,
  find(source, { library }) {
    const { calls, restricts, isOld, readsOthersText }: Library = LIBRARIES[library];
    const module = source.text.includes(library) && !restricts.test(source.text) && moduleOf(source);
    const use = module && usesOf(changedCode(source), calls).find(({ node }) => readsOthersText(node));
    if (!use || !isOld(manifestsOf(module.project.tree))) return [];
    return [matchAt(use.node, { call: child(use.node, 'callee') ?? use.node })];
  },
};

import type { Tree } from '../../../change/tree.ts';
import { memo } from '../../../core/memo.ts';
import { ON_DISK_NAME } from '../../../frameworks/guesses.ts';
import type { Node } from '../../../languages/program.ts';
import { moduleOf } from '../../../project/index.ts';
import { parameterOf } from '../../../semantic/bindings.ts';
import { argumentsOf } from '../../../semantic/expressions.ts';
import { child, find } from '../../../syntax/nodes.ts';
import { changedCode } from '../../changed-code.ts';
import { NO_ARGUMENTS, matchAt } from '../../match.ts';
import type { SourceTool } from '../../tool.ts';
import { usesOf } from './uses.ts';

const PARSERS = ['lxml.etree.XMLParser()', 'lxml.{etree,objectify}.{fromstring,XML,parse}() unless 1'];
const MANIFEST =
  /^([^/]+\/){0,2}([^/]*requirements[^/]*\.txt|pyproject\.toml|setup\.(py|cfg)|(poetry|uv|Pipfile)\.lock)$/;
const MAX_MANIFESTS = 12;

const asksForSafeVersion = memo((tree: Tree): boolean =>
  tree.paths
    .filter((path) => MANIFEST.test(path))
    .slice(0, MAX_MANIFESTS)
    .some((path) => /\blxml[^\w<]{1,20}(version\W{1,6})?([5-9]|\d\d)\b/.test(tree.read(path) ?? '')),
);

/** A parser is made for any text. A single call counts where its caller chooses the text. */
function readsOthersText(call: Node): boolean {
  const isGiven = (node: Node): boolean =>
    node.kind === 'name' && node.name !== 'self' && !!parameterOf(node) && !ON_DISK_NAME.test(node.name ?? '');
  return call.name === 'XMLParser' || !!find(argumentsOf(call)[0], isGiven);
}

export const oldLxmlParser: SourceTool = {
  name: 'old-lxml-parser',
  description:
    "Finds lxml's parsers with their default settings, in a project that does not ask for lxml 5. Captures `$call`.",
  args: NO_ARGUMENTS,
  find(source) {
    const module = source.text.includes('lxml') && !source.text.includes('resolve_entities') && moduleOf(source);
    if (!module) return [];
    return usesOf(changedCode(source), PARSERS)
      .filter(({ node }) => readsOthersText(node) && !asksForSafeVersion(module.project.tree))
      .slice(0, 1)
      .map(({ node }) => matchAt(node, { call: child(node, 'callee') ?? node }));
  },
};

import type { Node } from '../../languages/program.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, isLiteral } from '../../semantic/expressions.ts';
import { enclosing, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, matchAt, sourceTool } from '../match.ts';
import { searchOf } from './text-search.ts';

const TESTS_START = /starts?_?with|HasPrefix|indexOf|strpos|commonprefix/i;
/** These give a path as text. Java's and Rust's own path types compare whole segments. */
const RESOLVES =
  /^(abspath|realpath(Sync)?|normpath|expand_path|GetFullPath|(get)?(Canonical|Absolute)Path|Abs|Clean|EvalSymlinks)$/i;
const RESOLVES_BY_MODULE = /^\w*path\.(resolve|normalize|join)\(/i;
const RESOLVES_AS_TEXT = /^(str\(.*\.resolve\(\)\)|.*\.(normalize|toAbsolutePath|toRealPath)\(\)\.toString\(\))$/i;
const FOLDER = /root|base|dir|dest|dst|folder|target|cwd/i;
const SEPARATOR = /\bsep\b|separator|[/\\]["'`]|\bDS\b/i;

function isResolved(path: Node): boolean {
  const made = originOf(path);
  if (RESOLVES.test(made.name ?? '') || RESOLVES_AS_TEXT.test(codeOf(made))) return true;
  return !/^(java|kotlin|rust)$/.test(path.program.language) && RESOLVES_BY_MODULE.test(codeOf(made));
}

/** The path and the folder that a call compares by their first characters. */
function comparedBy(call: Node): (Node | undefined)[] {
  const { name = '', parent } = call;
  if (name === 'commonprefix') return argumentsOf(call)[0]?.children.toReversed() ?? [];
  if (/^(indexOf|strpos)$/.test(name) && !(parent?.kind === 'binary' && /[=!]= ?0$|^0 ?[=!]=/.test(codeOf(parent))))
    return [];
  const [path, folder] = receiverOf(call) ? searchOf(call) : argumentsOf(call);
  return path && isResolved(path) && folder && (FOLDER.test(codeOf(folder)) || isResolved(folder))
    ? [path, folder]
    : [];
}

export const partialPathCheck = sourceTool(
  'partial-path-check',
  'Finds a path that is taken to be inside a folder because its text starts alike. Captures `$path` and `$folder`.',
  (_, code) =>
    (code.mentions(TESTS_START) ? code.all('call') : []).flatMap((call) => {
      const [path, folder] = TESTS_START.test(call.name ?? '') ? comparedBy(call) : [];
      const scope = enclosing(call, 'function');
      if (!path || !folder || !scope || isLiteral(originOf(folder))) return [];
      return SEPARATOR.test(codeOf(scope)) || SEPARATOR.test(codeOf(originOf(folder)))
        ? []
        : matchAt(call, { path, folder });
    }),
);

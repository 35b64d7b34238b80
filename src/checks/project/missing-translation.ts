import { roleOf } from '../../change/role.ts';
import type { Tree } from '../../change/tree.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { argumentsOf, isLiteral } from '../../semantic/expressions.ts';
import { codeOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { isSettled, isWritten, moduleTool } from './change.ts';
import { hintFor, meantBy } from './spelling.ts';

const TRANSLATES = /^(\$?tc?|_t|__|trans|trans_choice|translate|instant|getMessage)$/;
const KEY = /^([\w-]+:)?[\w-]+(\.[\w-]+)*$/;
const FOLDER = /(^|\/)_?(locales?|i18n|l10n|lang|languages?|translations?|messages|intl)[/.]/i;
/** Other languages may lag behind, so only the English texts are held against the code. */
const ENGLISH = /(^|[/._-])en([-_](us|gb))?(\/([^/]+\/)?[^/]+)?\.(json|ya?ml|php|[jt]s|properties|toml)$/i;
const PLURAL = /_(zero|one|two|few|many|other|plural|\d+)$/;
const MOST_CATALOGUES = 200;

interface Catalogues {
  paths: string[];
  /** Every path of keys in the JSON files, after the file's name. */
  keys: Set<string>;
  /** Every word that stands as a key in the other files. */
  words: Set<string>;
}

function addKeys(value: unknown, prefix: string, keys: Set<string>, depth = 0): void {
  keys.add(prefix).add(prefix.replace(PLURAL, ''));
  if (typeof value !== 'object' || value === null || depth > 20) return;
  for (const [key, inner] of Object.entries(value)) addKeys(inner, `${prefix}.${key}`, keys, depth + 1);
}

/** Undefined where one of them cannot be read. */
const cataloguesOf = memo((tree: Tree): Catalogues | undefined => {
  const paths = tree.paths.filter((path) => ENGLISH.test(path) && FOLDER.test(path) && roleOf(path) === 'source');
  if (paths.length === 0 || paths.length > MOST_CATALOGUES) return undefined;
  const catalogues: Catalogues = { paths, keys: new Set(), words: new Set() };
  tree.load(paths);
  for (const path of paths) {
    const text = tree.read(path);
    if (text === undefined) return undefined;
    const stem = path.replace(/.*\/|\.\w+$/g, '');
    try {
      if (path.endsWith('.json')) addKeys(JSON.parse(text), `.${stem}`, catalogues.keys);
      else
        for (const word of [stem, ...(text.match(/(?<![\w-])[\w-]+(?=["']?\s*[:=]|\.\w)/g) ?? [])])
          catalogues.words.add(word);
    } catch {
      return undefined;
    }
  }
  return catalogues;
});

/** A hook or a scope may supply the start of a key, so its end is enough. */
const endingsOf = memo(({ keys }: Catalogues) => {
  const endings = new Set<string>();
  for (const key of keys)
    for (let at = key.indexOf('.'); at >= 0; at = key.indexOf('.', at + 1)) endings.add(key.slice(at + 1));
  return endings;
});

function has(catalogues: Catalogues, key: string): boolean {
  return (
    endingsOf(catalogues).has(key) || key.split('.').every((word) => catalogues.words.has(word) || /^\d+$/.test(word))
  );
}

/** The key of a call that has no text to fall back on, and no context that is added to the key. */
function keyOf(call: Node): string | undefined {
  const [key, second] = argumentsOf(call);
  if (!TRANSLATES.test(call.name ?? '') || key?.kind !== 'string' || !isLiteral(key) || !KEY.test(key.value ?? ''))
    return undefined;
  return second?.kind === 'string' || /\b(default|context\b)/.test(codeOf(call).slice(key.end - call.start))
    ? undefined
    : key.value?.replace(/.*:/, '');
}

function search(module: Module): Match[] {
  const uses = module.program.all('call').flatMap((node) => {
    const key = keyOf(node);
    return key ? { node, key } : [];
  });
  const written = uses.filter(({ node }) => isWritten({ module, node }));
  const catalogues = written.length > 0 ? cataloguesOf(module.project.tree) : undefined;
  if (!catalogues) return [];
  const found = uses.filter(({ key }) => has(catalogues, key)).length;
  return written.flatMap(({ node, key }) => {
    if (has(catalogues, key)) return [];
    // These are the right catalogues if they have the key's group, or most of the file's other keys.
    const group = key.slice(0, Math.max(0, key.lastIndexOf('.')));
    // A library brings its own keys, under its own name.
    if (group && !has(catalogues, key.split('.')[0] ?? '')) return [];
    const isKeyLike = /[._-]|[a-z][A-Z]/.test(key);
    if (!isKeyLike || !((group && has(catalogues, group)) || (found > 0 && found >= uses.length / 2))) return [];
    const meant = meantBy(key, endingsOf(catalogues));
    const [only, other] = catalogues.paths;
    const catalogue = other ? 'any English catalogue' : (only ?? '');
    const advice = hintFor(meant, 'Add the key, or correct it.');
    return {
      line: node.line,
      captures: { key, catalogue, advice },
      certainty: 'likely',
      cause: isSettled(module) ? catalogue : undefined,
    };
  });
}

export const missingTranslation = moduleTool(
  'missing-translation',
  'A translation key is not in the English catalogue.',
  search,
);

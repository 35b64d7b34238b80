import type * as Api from '@ast-grep/wasm';
// The package's own entry imports its .wasm as a module, which Node 20 cannot do.
// @ts-expect-error -- this file has no declarations of its own
import * as bindings from '@ast-grep/wasm/wasm_bg.js';
import { assetPath } from '../../assets.ts';
import { DEFINITIONS } from '../../languages/definitions.ts';
import type { ProgramLanguage } from '../../languages/names.ts';
import { startParsing } from '../../syntax/parse.ts';
import { type Source, lineAt } from '../../syntax/source.ts';
import { instantiate } from '../../syntax/wasm.ts';
import type { SpanMatch } from './pattern.ts';

export interface Dialect {
  language: ProgramLanguage;
  grammar: string;
}

const api = bindings as typeof Api;
/** Stands for `$` in a metavariable, and is a letter to every grammar. */
const EXPANDO = 'µ';

let started: Promise<void> | undefined;
const registered = new Map<string, Promise<void>>();

async function start(): Promise<void> {
  await startParsing();
  const { exports } = instantiate('ast-grep', { './wasm_bg.js': bindings }).instance;
  bindings.__wbg_set_wasm(exports);
  exports.__wbindgen_start?.();
  await api.initializeTreeSitter();
}

export async function register({ grammar }: Dialect): Promise<void> {
  await (started ??= start());
  const entry = { libraryPath: assetPath(`grammars/${grammar}.wasm`), expandoChar: EXPANDO };
  if (!registered.has(grammar)) registered.set(grammar, api.registerDynamicLanguage({ [grammar]: entry }));
  await registered.get(grammar);
}

interface TreeNode {
  type: string;
  hasError: boolean;
  startIndex: number;
  endIndex: number;
  namedDescendantForIndex(start: number, end: number): TreeNode | null;
}

function withTree<T>(grammar: string, text: string, use: (root: Api.SgRoot, top: TreeNode) => T): T {
  const root = api.parse(grammar, text);
  const tree = root.getInnerTree();
  try {
    return use(root, tree.rootNode);
  } finally {
    root.free();
    tree.delete();
  }
}

const PHP_GLOBAL = /\$(_GET|_POST|_REQUEST|_COOKIE|_SERVER|_FILES|_ENV|_SESSION|GLOBALS)\b/g;
const readings = new Map<string, object[]>();

/** An ast-grep rule for each way in which the pattern is one whole node of the language. */
export function readingsOf(pattern: string, { language, grammar }: Dialect): object[] {
  const key = `${grammar} ${pattern}`;
  const known = readings.get(key);
  if (known) return known;
  const written = pattern.trim();
  const code = (language === 'php' ? written.replace(PHP_GLOBAL, '$$PHP$1') : written).replace(
    /\$\$\$|\$\$?(?=[A-Z_])/g,
    (dollars) => EXPANDO.repeat(dollars.length),
  );
  const found = DEFINITIONS[language].patternContexts.flatMap((place) => {
    const start = place.indexOf('@');
    const context = place.replace('@', () => code);
    return withTree(grammar, context, (_root, top) => {
      const node = top.namedDescendantForIndex(start, start + code.length);
      const whole = node?.startIndex === start && node.endIndex <= start + code.length + 1;
      // `$$$` is no valid code in most of the places where it stands.
      const valid = !top.hasError || (code.includes(EXPANDO.repeat(3)) && !node?.type.includes('ERROR'));
      return whole && valid && node.type !== top.type ? [{ pattern: { context, selector: node.type } }] : [];
    });
  });
  readings.set(key, found);
  return found;
}

export function findAll(pattern: string, dialect: Dialect, source: Source): SpanMatch[] {
  const any = readingsOf(pattern, dialect);
  if (any.length === 0) throw new Error(`its ast pattern is not one piece of ${dialect.language} code`);
  // PHP's own upper-case variables mean themselves.
  const globals = dialect.language === 'php' ? [...pattern.matchAll(PHP_GLOBAL)] : [];
  const constraints = Object.fromEntries(globals.map(([, name]) => [`PHP${name}`, { regex: `^\\$${name}$` }]));
  const names = pattern.match(/(?<=\$)[A-Z][A-Z\d_]*/g) ?? [];

  return withTree(dialect.grammar, source.program?.code ?? source.text, (root) =>
    root
      .root()
      .findAll({ rule: { any }, constraints })
      .map((node) => {
        const span = spanOf([node]);
        const captures: Record<string, string> = { 0: source.text.slice(span.start, span.end) };
        for (const name of names) {
          const single = node.getMatch(name);
          const { start, end } = spanOf(single ? [single] : node.getMultipleMatches(name));
          captures[name] = source.text.slice(start, end);
        }
        return { line: lineAt(source, span.start), span, captures };
      }),
  );
}

function spanOf(nodes: Api.SgNode[]): { start: number; end: number } {
  return { start: nodes[0]?.range().start.index ?? 0, end: nodes.at(-1)?.range().end.index ?? 0 };
}

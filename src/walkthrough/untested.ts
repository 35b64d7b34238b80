import { roleOf } from '../change/role.ts';
import { type Tree, baseNameOf } from '../change/tree.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { routesIn } from '../frameworks/routes.ts';
import { hasProgramModel, languageOf } from '../languages/names.ts';
import { moduleOf } from '../project/index.ts';
import { isPublic } from './declarations.ts';
import { type OpenFile, groupsOf, headPlace } from './file.ts';
import { type Logic, changedLogic } from './logic.ts';
import { functionNames } from './wording.ts';

const MOST_TEST_FILES = 5000;
/** Each is a search through all the tests. */
const MOST_FUNCTIONS = 60;

function isTest(path: string): boolean {
  return /test|spec|e2e|cypress|IT\./i.test(path) && hasProgramModel(languageOf(path)) && roleOf(path) === 'test';
}

/** The code of the repository's tests, by path. Undefined unless all of it can be read. */
function readTests(tree: Tree, withRust: boolean): Map<string, string> | undefined {
  const paths = tree.paths.filter((path) => (withRust && path.endsWith('.rs')) || isTest(path));
  if (!tree.complete || paths.length > MOST_TEST_FILES) return undefined;
  tree.load(paths);
  const tests = new Map<string, string>();
  for (const path of paths) {
    const text = tree.read(path);
    if (text === undefined) return undefined;
    // Rust keeps its tests at the end of the file that they test.
    const start = path.endsWith('.rs') && !isTest(path) ? text.search(/#\[(cfg\()?test\b/) : 0;
    if (start >= 0) tests.set(path, text.slice(start));
  }
  return tests;
}

/** Tests reach a handler by its address, and not by its name. */
function answersRequests({ home, owner = '' }: Logic): boolean {
  const module = moduleOf(home.after);
  return (
    /controller|handler|views?\.py$/i.test(owner + baseNameOf(home.file.path)) ||
    (!!module && routesIn(module).length > 0)
  );
}

/** Functions with a new or changed branch, whose name no test has. A private one also goes by its class or file. */
export function untestedItems(files: OpenFile[], tree: Tree): WalkthroughItem[] {
  const branching = changedLogic(files)
    .flat()
    .filter((logic) => logic.branches > 0 && !answersRequests(logic));
  const hasRust = branching.some(({ node }) => node.program.language === 'rust');
  const tests = branching.length > 0 ? readTests(tree, hasRust) : undefined;
  if (!tests) return [];
  const [paths, texts] = [[...tests.keys()], [...tests].flat()];
  const isMentioned = (word: string): boolean => {
    // `test_parse_date` and `TestParseDate` both mention `parseDate`.
    const pattern = new RegExp((word.match(/[A-Z]?[a-z\d]+|[A-Z]+/g) ?? []).join('[_-]?'), 'i');
    return texts.some((text) => pattern.test(text));
  };
  const untested = branching.slice(0, MOST_FUNCTIONS).filter(({ node, ownName, owner, home }) => {
    // Where a language has no tests at all, saying so each time helps no one.
    const hasTests = paths.some((path) => moduleOf(home.after)?.system.files.test(path));
    const holder = owner ?? baseNameOf(home.file.path).replace(/\..*/, '');
    return hasTests && !isMentioned(ownName) && (isPublic(node, ownName, home.after) || !isMentioned(holder));
  });
  return groupsOf(untested, ({ home }) => home).map((group) => {
    const [{ home, line }] = group;
    return { kind: 'untested', ...headPlace(home, line), text: `No test mentions ${functionNames(group, 'or')}` };
  });
}

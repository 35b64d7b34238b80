import { roleOfFile } from '../change/role.ts';
import type { ChangedFile, DiffLine } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { argumentsOf, isLiteral } from '../semantic/expressions.ts';
import { child, children, enclosing, find, textOf, walk } from '../syntax/nodes.ts';

/** A test, or a group of tests. */
export interface Test {
  name: string;
  isGroup: boolean;
  /** The call, function or class that declares it. */
  node: Node;
  body: Node | undefined;
  /** What keeps it from running, whatever the platform or settings. */
  skip: Node | undefined;
}

const SKIP_WORDS =
  /skip|ignore|disabled|enabled|pending|fixme|todo|incomplete|^\s*return;?$|\bx(it|test|describe|context|specify|scenario)\b/i;
const TEST_WORDS =
  /\b(it|describe|context|specify|scenario|fact|theory)\b|test|assert|expect|should|verify|require\.|refute|must_|raises|\bt\.[a-z]/i;

const TEST_CALL = /^x?(it|test|specify|scenario)$/;
const GROUP_CALL = /^x?(describe|context|suite)$/;
const CALL_MODIFIER = /^(skip|fixme|todo|only|each|for|concurrent|serial|sequential|failing|describe|skipIf|runIf)$/;
const TEST_ANNOTATION = /^(\w*Test|test|TestCase\w*|TestMethod|Fact|Theory)$/;
const SKIP_ANNOTATION = /^(skip|Disabled|Ignore|ignore)$/;
const SKIP_STATEMENT = /^(skip|pending|skipTest|Skipf?|SkipNow|markTest(Skipped|Incomplete)|Ignore)$/;
const ASSERTION = /assert|^expect|^should|^verify|^refute|^must_|^wont_|^raises$|^require$|^is_expected$/i;
/** Methods of the `t` that Go, AVA and tape give to a test. */
const T_ASSERTION = /^(Error|Fatal|Fail|is|not|ok|true|false|throws|(deep|strict)?[eE]qual)/;

/** Whether a change can have skipped a test, removed one or taken out an assertion. It parses nothing. */
export function mayChangeTests(file: ChangedFile): boolean {
  const hasTests = file.path.endsWith('.rs') ? file.before?.includes('test]') : roleOfFile(file) === 'test';
  const mayMatter = ({ kind, text }: DiffLine): boolean =>
    kind === 'added' ? SKIP_WORDS.test(text) : kind === 'removed' && TEST_WORDS.test(text);
  return Boolean(hasTests) && file.hunks.some(({ lines }) => lines.some(mayMatter));
}

/** `it.skip.each(rows)('name', …)` gives it, skip, each. */
function wordsOfCallee(node: Node | undefined): string[] {
  if (node?.kind === 'call') return wordsOfCallee(child(node, 'callee'));
  return node?.name ? [...wordsOfCallee(child(node, 'object')), node.name] : [];
}

/** A first-level statement such as `t.Skip("flaky")`. One with a condition among its arguments does not count. */
function skipIn(body: Node | undefined): Node | undefined {
  const [first, second] = body?.children ?? [];
  if (first?.kind === 'return' && first.children.length === 0 && second) return first;
  return body?.children.find(
    (statement) =>
      (statement.kind === 'call' || statement.kind === 'name') &&
      SKIP_STATEMENT.test(statement.name ?? '') &&
      /^(|this|t|pytest|Assert|test)$/.test(wordsOfCallee(statement).slice(0, -1).join()) &&
      (argumentsOf(statement)[0]?.kind ?? 'string') === 'string',
  );
}

function isSkipOption(node: Node): boolean {
  if (node.kind !== 'pair') return false;
  const value = child(node, 'value');
  const isOff = /^false$/i.test(value?.value ?? '');
  return /^[sS]kip$/.test(node.name ?? '') ? isLiteral(value) && !isOff : node.name === 'enabled' && isOff;
}

function calledTest(node: Node): Test[] {
  const [title, ...rest] = argumentsOf(node);
  const callback = title?.kind === 'string' ? rest.findLast(({ kind }) => kind === 'function') : undefined;
  if (!title || !callback) return [];
  const [first = '', ...modifiers] = wordsOfCallee(node).filter((word) => word !== 'RSpec');
  const isGroup = GROUP_CALL.test(first) || modifiers.includes('describe');
  if (!(isGroup || TEST_CALL.test(first)) || !modifiers.every((word) => CALL_MODIFIER.test(word))) return [];
  const body = child(callback, 'body');
  const options = rest.flatMap((argument) => (argument.kind === 'map' ? argument.children : argument));
  const isSkipped = first.startsWith('x') || modifiers.some((word) => /^(skip|fixme|todo)$/.test(word));
  const skip = isSkipped ? node : (options.find(isSkipOption) ?? skipIn(body));
  return [{ name: textOf(node.program, title).slice(1, -1), isGroup, node, body, skip }];
}

function skipAnnotationOf(node: Node): Node | undefined {
  return children(node, 'annotation').find(
    (annotation) =>
      SKIP_ANNOTATION.test(annotation.name ?? '') ||
      (TEST_ANNOTATION.test(annotation.name ?? '') && annotation.children.some(isSkipOption)),
  );
}

function declaredTest(node: Node): Test[] {
  const { name = '', program } = node;
  const goesByName = /^(python|php|ruby|go)$/.test(program.language) && !enclosing(node, 'function');
  const isNamed = goesByName && (program.language === 'go' ? /^Test(?!Main$)/ : /^test/).test(name);
  const annotations = children(node, 'annotation').map((annotation) => annotation.name ?? '');
  if (!name || annotations.includes('fixture')) return [];
  if (!isNamed && !annotations.some((each) => TEST_ANNOTATION.test(each))) return [];
  const body = child(node, 'body');
  return [{ name, isGroup: false, node, body, skip: skipAnnotationOf(node) ?? skipIn(body) }];
}

/** The tests of a file and their groups, in order. */
export const testsIn = memo((program: Program): Test[] => {
  const tests = [...program.all('call').flatMap(calledTest), ...program.all('function').flatMap(declaredTest)];
  const classes = [...new Set(tests.flatMap(({ node }) => enclosing(node, 'class') ?? []))];
  const groups = classes.map((node) => ({
    name: node.name ?? '',
    isGroup: true,
    node,
    body: child(node, 'body'),
    skip: skipAnnotationOf(node),
  }));
  return [...groups, ...tests].sort((a, b) => a.node.start - b.node.start);
});

function isAssertion(node: Node): boolean {
  if (node.kind !== 'call' && !(node.kind === 'member' && node.name === 'should')) return false;
  const words = wordsOfCallee(node);
  if (words[0] === 't' && T_ASSERTION.test(words[1] ?? '')) return true;
  return words.some((word) => ASSERTION.test(word) && (word !== 'require' || node.program.language === 'go'));
}

/** As `expect(true).toBe(true)`, `assert True`, and `expect(sum)` with no matcher. */
function cannotFail(assertion: Node): boolean {
  const isStatement = assertion.parent?.kind === 'block' && /script$/.test(assertion.program.language);
  if (isStatement && wordsOfCallee(assertion).join() === 'expect' && argumentsOf(assertion).length === 1) return true;
  const given: Node[] = [];
  walk(assertion, (node) => void (node.role === 'argument' && given.push(node)));
  const isOnResult = find(
    assertion,
    (node) => node.role === 'object' && node.kind === 'name' && !/^(this|[aA]ssert\w*|require)$/.test(node.name ?? ''),
  );
  return given.length > 0 && !isOnResult && given.every((node) => node.kind === 'boolean' || node.kind === 'number');
}

/** The statements of a test that check a result. */
export function assertionsOf({ body }: Test): Node[] {
  const found: Node[] = [];
  if (!body) return found;
  walk(body, (node) => {
    if (!isAssertion(node)) return true;
    if (!cannotFail(node)) found.push(node);
    return false;
  });
  return found;
}

/** Each test of the head with its earlier self. Tests that share a name are paired in order, if their number is the same. */
export function pairTests(before: Program, after: Program): [old: Test, now: Test][] {
  const keyOf = ({ name, isGroup }: Test): string => `${isGroup} ${name}`;
  const olds = groupBy(testsIn(before), keyOf);
  return [...groupBy(testsIn(after), keyOf)].flatMap(([key, group]) => {
    const earlier = olds.get(key) ?? [];
    return earlier.length === group.length ? group.map((now, at): [Test, Test] => [earlier[at] as Test, now]) : [];
  });
}

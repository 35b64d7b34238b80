import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isPure, numberOf, sidesOf, termsOf } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import {
  catchesEverything,
  handlersOf,
  isStatement,
  leaves,
  neighbourOf,
  statementsOf,
} from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, children, find } from '../../syntax/nodes.ts';
import { codeOf, isC, matchAt, quote, replacing, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

const JUMPS = /^(return|throw|break|continue)$/;
/** How many earlier tests a test is compared with. */
const MOST_TESTS = 40;
/** Errors that the handler for ordinary exceptions does not catch, in Python, Ruby or PHP. */
const NOT_ORDINARY = /(BaseException|(Cancelled|Load|Syntax|NotImplemented|NoMemory|Parse)Error)$/;
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

function afterJump(block: Node): Match[] {
  const statements = statementsOf(block);
  const at = statements.findIndex(({ kind }) => JUMPS.test(kind));
  const [jump, next] = at < 0 ? [] : statements.slice(at);
  // A function is hoisted, a label can be jumped to, and a `yield` there makes an empty generator.
  if (!jump || !next || !/^(call|await|if|loop|assign|try|with)$/.test(next.kind) || block.program.errors.length > 0)
    return [];
  if ((next.kind === 'assign' && !child(next, 'value')) || find(next, ({ kind }) => kind === 'yield')) return [];
  // A function that always throws is switched off on purpose.
  if (jump.kind === 'throw' && block.parent?.kind === 'function') return [];
  // The jump may be compiled only on some systems.
  if ((isC(block) ? /^\s*#/m : /#\[cfg\b/).test(codeOf(block))) return [];
  return [
    matchAt(next, {
      code: `\`${quote(next)}\``,
      why: `line ${jump.line} always leaves first, with \`${quote(jump, 30)}\``,
    }),
  ];
}

function handledTypes(handler: Node): string[] {
  const types = [handler, ...children(handler, 'parameter')].flatMap((holder) => children(holder, 'type'));
  return types.flatMap((type) => typeText(type).match(/[\w.:\\]+/g) ?? []);
}

function catches(handler: Node, type: string): boolean {
  const isOrdinary = /[a-z](Error|Exception)$/.test(type) && !NOT_ORDINARY.test(type);
  // PHP's errors are not exceptions.
  const isApart = handler.program.language === 'php' && type.endsWith('Error');
  return handledTypes(handler).includes(type) || (catchesEverything(handler) && isOrdinary && !isApart);
}

function hiddenHandler(attempt: Node): Match[] {
  const handlers = traitsOf(attempt).dynamic ? handlersOf(attempt) : [];
  return handlers.flatMap((handler, at) => {
    const types = handledTypes(handler);
    const earlier = handlers.slice(0, at).find((each) => types.every((type) => catches(each, type)));
    if (!earlier || types.length === 0) return [];
    const why = `the one on line ${earlier.line} catches that first`;
    return matchAt(handler, { code: `The handler for ${types.join(', ')}`, why });
  });
}

interface Comparison {
  value: Node;
  op: string;
  limit: number;
}

function comparisonOf(test: Node): Comparison | undefined {
  const [left, right] = /^([<>]=?|[!=]==?)$/.test(test.op ?? '') ? sidesOf(test) : [];
  const [op, limit, mirrored] = [test.op?.slice(0, 2) ?? '', numberOf(right), numberOf(left)];
  if (left && limit !== undefined) return { value: left, op, limit };
  return right && mirrored !== undefined ? { value: right, op: MIRRORED[op] ?? op, limit: mirrored } : undefined;
}

function holdsFor({ op, limit }: Comparison, value: number): boolean {
  if (op === '==' || op === '!=') return (value === limit) === (op === '==');
  return value === limit ? op.endsWith('=') : value < limit === op.startsWith('<');
}

/** Every value that passes `test` passes `earlier` too. */
function implies(test: Node, earlier: Node): boolean {
  if (codeOf(earlier) === codeOf(test)) return true;
  const [first, second] = [comparisonOf(earlier), comparisonOf(test)];
  if (!first || !second || codeOf(first.value) !== codeOf(second.value)) return false;
  // `'0' == 0` passes where `'0' === 0` has failed.
  if (earlier.op === '===' && test.op !== '===') return false;
  const [low, high] = [Math.min(first.limit, second.limit), Math.max(first.limit, second.limit)];
  const samples = [low - 1, low, (low + high) / 2, high, high + 1];
  return samples.every((value) => holdsFor(first, value) || !holdsFor(second, value));
}

/** The `if` whose test has just failed when this one is reached: the link above it, or an early exit right above. */
function checkBefore(check: Node): Node | undefined {
  if (child(check, 'init')) return undefined;
  if (check.role === 'else') return check.parent;
  const above = isStatement(check) && !check.role ? neighbourOf(check, -1) : undefined;
  return !child(above, 'else') && leaves(child(above, 'then')) ? above : undefined;
}

function failedBefore(check: Node): Node[] {
  const failed: Node[] = [];
  for (let link = checkBefore(check); link?.kind === 'if' && failed.length < MOST_TESTS; link = checkBefore(link)) {
    const condition = child(link, 'condition');
    if (!condition || !isPure(condition)) break;
    failed.push(...termsOf(condition, '||'));
  }
  return failed;
}

function ruledOutBranch(check: Node): Match[] {
  const condition = child(check, 'condition');
  if (!condition || !child(check, 'then') || !isPure(condition)) return [];
  const terms = termsOf(condition, '&&');
  const earlier = failedBefore(check).find((failed) =>
    termsOf(failed, '&&').every((needed) => terms.some((term) => implies(term, needed))),
  );
  // An exact repeat in one chain is a copy-paste slip.
  if (!earlier || (check.role === 'else' && codeOf(earlier) === codeOf(condition))) return [];
  const why = `\`${quote(earlier)}\` on line ${earlier.line} already takes every such value`;
  return [matchAt(condition, { code: `The branch for \`${quote(condition)}\``, why })];
}

/** Ruby's `case kind when kind == 'a'` compares `kind` with true or false. */
function testAsLabel(choice: Node): Match[] {
  const subject = child(choice, 'value');
  if (!subject || !traitsOf(choice).dynamic) return [];
  return choice.children
    .flatMap((each) => children(each, 'condition'))
    .flatMap((label) => {
      const [left, right] = /^(===?|[<>]=?)$/.test(label.op ?? '') ? sidesOf(label) : [];
      // PHP compares loosely, so there it works for any value but 0.
      if (!right || !same(left, subject) || choice.program.language === 'php') return [];
      const why = `the label is true or false, and is compared with \`${quote(subject)}\``;
      return matchAt(
        label,
        { code: `The case \`${quote(label)}\``, why },
        { fix: label.op?.startsWith('=') ? replacing(label, codeOf(right)) : undefined },
      );
    });
}

/** Both branches of the loop's one `if` return, so only the first item is looked at. */
function singleRound(loop: Node): Match[] {
  const last = statementsOf(child(loop, 'body')).at(-1);
  const returns = (branch: Node | undefined): boolean => statementsOf(branch).at(-1)?.kind === 'return';
  if (!child(loop, 'target') || last?.kind !== 'if' || !returns(child(last, 'then')) || !returns(child(last, 'else')))
    return [];
  if (find(loop, ({ kind }) => kind === 'continue')) return [];
  return [
    matchAt(child(last, 'else') ?? last, {
      code: `The second round of the loop on line ${loop.line}`,
      why: `both branches of \`${quote(child(last, 'condition') ?? last)}\` return`,
    }),
  ];
}

export const unreachableCode = sourceTool(
  'unreachable-code',
  'A statement, branch, case or handler can never run.',
  (_, code) => [
    ...[...code.all('block'), ...code.all('case')].flatMap(afterJump),
    ...code.all('try').flatMap(hiddenHandler),
    ...code.all('if').flatMap(ruledOutBranch),
    ...code.all('switch').flatMap(testAsLabel),
    ...code.all('loop').flatMap(singleRound),
  ],
);

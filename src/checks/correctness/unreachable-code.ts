import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { changesBetween, conditionsAt } from '../../semantic/conditions.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { decidedBy, isLogical, isNegation, isPure, numberOf, sidesOf, termsOf } from '../../semantic/expressions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { catchesEverything, handlersOf, isStatement, leaves, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, children, find } from '../../syntax/nodes.ts';
import { codeOf, hasComment, isC, matchAt, quote, replacing, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

const JUMPS = /^(return|throw|break|continue)$/;
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

function afterJump(block: Node): Match[] {
  const statements = statementsOf(block);
  const at = statements.findIndex(({ kind }) => JUMPS.test(kind));
  const [jump, next] = at < 0 ? [] : statements.slice(at);
  // A function is hoisted, a label can be jumped to, and a `yield` there makes an empty generator.
  if (!jump || !next || !/^(call|await|if|loop|assign|try|with)$/.test(next.kind) || block.program.errors.length > 0)
    return [];
  if ((next.kind === 'assign' && !child(next, 'value')) || find(next, ({ kind }) => kind === 'yield')) return [];
  if (isC(block) && /^\s*#/m.test(codeOf(block))) return [];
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

function hiddenHandler(attempt: Node): Match[] {
  const handlers = traitsOf(attempt).dynamic ? handlersOf(attempt) : [];
  return handlers.flatMap((handler, at) => {
    const types = handledTypes(handler);
    const isOrdinary = (type: string): boolean =>
      (/[a-z](Error|Exception)$/.test(type) &&
        !/^(Base|Cancelled|Type|Load|Syntax|NotImplemented|NoMemory|Parse|Value)/.test(type.replace(/.*\W/, ''))) ||
      (attempt.program.language === 'python' && /^(Type|Value)Error$/.test(type));
    const earlier = handlers
      .slice(0, at)
      .find(
        (each) =>
          types.length > 0 &&
          types.every((type) => handledTypes(each).includes(type) || (catchesEverything(each) && isOrdinary(type))),
      );
    return earlier
      ? matchAt(handler, {
          code: `The handler for ${types.join(', ')}`,
          why: `the one on line ${earlier.line} catches that first`,
        })
      : [];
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

/** No value passes `test` where `earlier` had this outcome. */
function excludes(earlier: Node, outcome: boolean, test: Node): boolean {
  if (isNegation(test) && test.children[0]) return outcome && keyOf(earlier) === keyOf(test.children[0]);
  if (keyOf(earlier) === keyOf(test) && codeOf(earlier) === codeOf(test)) return !outcome;
  const [first, second] = [comparisonOf(earlier), comparisonOf(test)];
  if (
    !first ||
    !second ||
    codeOf(first.value) !== codeOf(second.value) ||
    (first.op === '!=' && second.op === '==' && earlier.op?.length !== test.op?.length)
  )
    return false;
  const [low, high] = [Math.min(first.limit, second.limit), Math.max(first.limit, second.limit)];
  const samples = [low - 1, low, (low + high) / 2, high, high + 1];
  return !samples.some((value) => holdsFor(first, value) === outcome && holdsFor(second, value));
}

/** The conditions of the `else if` chain above this link, all of which failed. */
function failedBefore(link: Node): Node[] {
  const outer = link.role === 'else' && !child(link, 'init') ? link.parent : undefined;
  const condition = outer?.kind === 'if' ? child(outer, 'condition') : undefined;
  return outer && condition && isPure(condition) ? [...termsOf(condition, '||'), ...failedBefore(outer)] : [];
}

/** The conditions of the `if` statements right above, each of which leaves. */
function refusedBefore(check: Node): Node[] {
  const siblings = isStatement(check) && !check.role ? (check.parent?.children ?? []) : [];
  const refused: Node[] = [];
  for (let at = siblings.indexOf(check) - 1; at >= 0 && refused.length < MOST_TESTS; at--) {
    const earlier = siblings[at];
    const condition =
      earlier?.kind === 'if' && !child(earlier, 'init') && !child(earlier, 'else')
        ? child(earlier, 'condition')
        : undefined;
    if (!condition || !isPure(condition) || !leaves(child(earlier, 'then'))) break;
    refused.push(...termsOf(condition, '||'));
  }
  return refused;
}
const MOST_TESTS = 40;

function ruledOutBranch(check: Node): Match[] {
  const condition = child(check, 'condition');
  if (!condition || !child(check, 'then') || child(check, 'init') || !isPure(condition)) return [];
  const failed = [...failedBefore(check), ...refusedBefore(check)];
  for (const earlier of failed) {
    const terms = termsOf(condition, '&&');
    const needed = termsOf(earlier, '&&');
    const isSubsumed =
      terms.some((term) => excludes(earlier, false, term)) ||
      (needed.length > 1 && needed.every((each) => terms.some((term) => codeOf(term) === codeOf(each))));
    // An exact repeat in one chain is a copy-paste slip.
    if (!isSubsumed || (check.role === 'else' && codeOf(earlier) === codeOf(condition))) continue;
    return [
      matchAt(condition, {
        code: `The branch for \`${quote(condition)}\``,
        why: `\`${quote(earlier)}\` on line ${earlier.line} already takes every such value`,
      }),
    ];
  }
  return [];
}

/** Ruby's `case kind when kind == 'a'` compares `kind` with true or false. */
function testAsLabel(choice: Node): Match[] {
  const subject = child(choice, 'value');
  if (!subject || !traitsOf(choice).dynamic) return [];
  return choice.children
    .flatMap((each) => children(each, 'condition'))
    .filter((label) => label.parent?.kind === 'case')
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

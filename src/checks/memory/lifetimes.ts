import { child, contains, enclosing, excerpt, find } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { decidedBy, dominates, isJump, isStatement, neighbourOf, statementsOf } from '../faults/control.ts';
import {
  argumentsOf,
  bare,
  dressed,
  holderOf,
  isCall,
  isPlace,
  keyOf,
  mentions,
  same,
  testedIn,
} from '../faults/expression.ts';
import { dereferenceOf } from '../faults/hazards.ts';
import { cTool, capture, judged, matchAt } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { hasLabelBetween, nodesBetween } from '../faults/scope.ts';
import { changesBetween, declarationOf, typeOf, usesAfter, writerOf } from '../faults/variables.ts';
import { isAllocation } from '../faults/vocabulary.ts';

/** Not a longer `thing_free`, which often releases only what its argument holds. */
const FREES = /^(([a-z]{1,4}_+|[kvx])?free|delete|fclose|closedir)$/;
const STANDARD_ALLOCATOR = /^(m|c|re)alloc$/;
const READS_THROUGH =
  /^(mem(cpy|move|set|cmp)|str(n?(cpy|cat|cmp)|len|dup)|s?n?printf|f(read|write|gets|puts|printf))$/;

function freedBy(call: Node): Node | undefined {
  const [only, other] = isCall(call, FREES) && child(call, 'callee')?.kind === 'name' ? argumentsOf(call) : [];
  return only && !other && isPlace(bare(only)) ? bare(only) : undefined;
}

function isReadThrough(program: Program, use: Node): boolean {
  const outer = dressed(use).parent;
  const printsAddress = outer?.children.some(({ value }) => value?.includes('%p'));
  return !!dereferenceOf(program, use) || (isCall(outer, READS_THROUGH) && !printsAddress);
}

interface Misuse {
  twice: boolean;
  match: Match;
}

function isFreedAt(use: Node): boolean {
  const outer = dressed(use).parent;
  return !!outer && freedBy(outer) === use;
}

/** `for (; p; p = p->next) free(p);` */
function usedByLoopStep(program: Program, call: Node, pointer: Node): Node | undefined {
  const loop = enclosing(call, 'loop');
  const body = statementsOf(child(loop, 'body'));
  if (!loop || !body.includes(call) || body.some(isJump)) return undefined;
  if (usesAfter(pointer, call).some((use) => writerOf(use) && contains(loop, use))) return undefined;
  return find(child(loop, 'update'), (node) => same(node, pointer) && isReadThrough(program, node));
}

function usedBelow(program: Program, call: Node, pointer: Node): Node | undefined {
  const misuses = (use: Node): boolean =>
    isReadThrough(program, use) || isFreedAt(use) || dressed(use).parent?.kind === 'return';
  const use = usesAfter(pointer, call).find((each) => dominates(call, each) && misuses(each));
  if (!use || changesBetween(pointer, call.end, use)) return undefined;
  return nodesBetween(call, use).some((node) => isJump(node) && dominates(node, use)) ? undefined : use;
}

/** Any call may set a field or a global anew, and a macro may set the variable that it is given. */
function mayRenew(node: Node, pointer: Node): boolean {
  if (node.kind !== 'call' || freedBy(node)) return false;
  return !declarationOf(pointer) || (isCall(node, /^[A-Z_]+$/) && mentions(node, keyOf(pointer)));
}

const misusesOf = memo((program: Program): Misuse[] =>
  program.all('call').flatMap((call): Misuse[] => {
    const pointer = isStatement(call) ? freedBy(call) : undefined;
    const use = pointer && (usedByLoopStep(program, call, pointer) ?? usedBelow(program, call, pointer));
    if (!use) return [];
    const sure = !hasLabelBetween(call, use) && !nodesBetween(call, use).some((node) => mayRenew(node, pointer));
    const parts = capture(program, { pointer, use: dressed(use).parent ?? use });
    const question = `Does \`${parts.pointer}\` still point to freed memory at \`${parts.use}\`?`;
    const flow = [{ line: call.line, code: excerpt(program, call), note: 'freed here' }];
    return [{ twice: isFreedAt(use), match: matchAt(program, use, parts, { ...judged(sure, question), flow }) }];
  }),
);

export const useAfterFree = cTool('use-after-free', 'Memory is used after it is freed.', (program) =>
  misusesOf(program).flatMap(({ twice, match }) => (twice ? [] : match)),
);

export const doubleFree = cTool('double-free', 'Memory is freed twice.', (program) =>
  misusesOf(program).flatMap(({ twice, match }) => (twice ? match : [])),
);

export const danglingReturn = cTool(
  'dangling-return',
  'A function returns the address of one of its own variables.',
  (program) =>
    program.all('return').flatMap((exit) => {
      const returned = child(exit, 'value');
      const owner = enclosing(exit, 'function');
      if (!returned || !typeOf(owner).endsWith('*')) return [];
      const value = bare(returned);
      const taken = value.kind === 'unary' && value.op === '&' ? value.children[0] : undefined;
      const borrowed = isCall(value, /^c_str$/) ? child(child(value, 'callee'), 'object') : undefined;
      const variable = taken ?? borrowed ?? value;
      const declaration = variable.kind === 'name' ? declarationOf(variable) : undefined;
      const type = typeOf(declaration);
      if (
        declaration?.kind !== 'assign' ||
        declaration.modifiers.some((word) => /static|extern/.test(word)) ||
        enclosing(declaration, 'function') !== owner
      )
        return [];
      const onStack = taken ? !type.endsWith('&') : borrowed ? /string$/.test(type) : type.endsWith(']');
      return onStack ? [matchAt(program, exit, { variable })] : [];
    }),
);

const testsAllocations = memo((program: Program): boolean =>
  program.all('call').some((call) => {
    const pointer = isCall(call, STANDARD_ALLOCATOR) ? holderOf(call) : undefined;
    const [use] = pointer ? usesAfter(pointer, call) : [];
    return !!use && !!decidedBy(use.parent?.kind === 'binary' ? use.parent : use);
  }),
);

function untested(program: Program, call: Node): Match[] {
  const pointer = holderOf(call);
  const assign = pointer?.parent;
  if (!pointer || !assign || !isStatement(assign)) return [];
  const report = (place: Node, why: string, sure: boolean): Match[] => {
    const question = `Does this program need to survive \`${call.name}\` returning NULL?`;
    return [matchAt(program, place, { pointer, call: call.name ?? '', why }, judged(sure, question))];
  };
  // `*out = malloc(n); if (out == NULL)`.
  const condition = child(neighbourOf(assign, 1), 'condition');
  if (condition && pointer.kind === 'unary' && same(testedIn(condition), pointer.children[0])) {
    return report(condition, `\`${excerpt(program, condition)}\` tests another pointer`, true);
  }
  const [use] = isCall(call, STANDARD_ALLOCATOR) ? usesAfter(pointer, assign) : [];
  if (!use || !isReadThrough(program, use)) return [];
  // Some programs treat a failed allocation as fatal throughout, and never test.
  return report(use, `\`${excerpt(program, dressed(use).parent ?? use)}\` uses it untested`, testsAllocations(program));
}

export const uncheckedAllocation = cTool(
  'unchecked-allocation',
  'Memory is used before the allocation is known to have succeeded.',
  (program) => program.all('call').flatMap((call) => (isAllocation(call) ? untested(program, call) : [])),
);

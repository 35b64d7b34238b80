import { child, contains, enclosing, excerpt, find } from '../../../syntax/nodes.ts';
import type { Node, Program } from '../../../syntax/program.ts';
import { countWhile } from '../../source.ts';
import type { Match } from '../../tool.ts';
import { decidedBy, dominates, isJump, isStatement } from '../control.ts';
import { argumentsOf, bare, dressed, holderOf, isCall, isPlace, keyOf, mentions, same } from '../expression.ts';
import { dereferenceOf } from '../hazards.ts';
import { cTool, judged, matchAt } from '../match.ts';
import { memo } from '../memo.ts';
import { nodesBetween } from '../scope.ts';
import { changesBetween, declarationOf, typeOf, usesAfter, writerOf } from '../variables.ts';

const FREES = /^(([a-z]+_+|[kvx])?free|delete|fclose|closedir)$/;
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

const misusesOf = memo((program: Program): Misuse[] =>
  program.all('call').flatMap((call): Misuse[] => {
    const pointer = freedBy(call);
    // A library's own `x_free` often releases only what its argument holds.
    if (!pointer || !isStatement(call) || (/_/.test(call.name ?? '') && !/^(\w{1,4}_+free)$/.test(call.name ?? '')))
      return [];
    const loop = enclosing(call, 'loop');
    const step =
      call.parent === child(loop, 'body') || call === child(loop, 'body') ? child(loop, 'update') : undefined;
    const stepped =
      step &&
      !usesAfter(pointer, call).some((use) => writerOf(use) && loop && contains(loop, use)) &&
      !call.parent?.children.some(isJump) &&
      find(step, (node) => same(node, pointer) && isReadThrough(program, node));
    const use =
      stepped ||
      usesAfter(pointer, call).find(
        (each) =>
          dominates(call, each) &&
          (isReadThrough(program, each) ||
            dressed(each).parent?.kind === 'return' ||
            (each.role === 'argument' && !!each.parent && freedBy(each.parent) === each)),
      );
    if (!use) return [];
    const between = stepped ? [] : nodesBetween(call, use);
    const label =
      enclosing(use, 'block')?.syntax === 'labeled_statement' && !contains(enclosing(use, 'block') ?? use, call);
    if (
      !stepped &&
      (changesBetween(pointer, call.end, use) || between.some((node) => isJump(node) && dominates(node, use)))
    )
      return [];
    // A call or a macro that is given the pointer's owner, or the pointer itself, may set it anew.
    const refreshed = between.some(
      (node) =>
        node.kind === 'call' &&
        !freedBy(node) &&
        (pointer.kind !== 'name' ||
          !declarationOf(pointer) ||
          (/^[A-Z_]+$/.test(node.name ?? '') && mentions(node, keyOf(pointer)))),
    );
    const twice = !!use.parent && freedBy(use.parent) === use;
    const question = `Does \`${excerpt(program, pointer)}\` still point to freed memory at \`${excerpt(program, use.parent ?? use)}\`?`;
    const flow = [{ line: call.line, code: excerpt(program, call), note: 'freed here' }];
    return [
      {
        twice,
        match: matchAt(
          program,
          use,
          { pointer, use: use.parent ?? use },
          { ...judged(!refreshed && !label, question), flow },
        ),
      },
    ];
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

export const uncheckedAllocation = cTool(
  'unchecked-allocation',
  'Memory is used before the allocation is known to have succeeded.',
  (program) =>
    program.all('call').flatMap((call) => {
      const pointer = isCall(call, /^(m|c|re)alloc$|_(m|c|re)alloc$/) ? holderOf(call) : undefined;
      const assign = pointer?.parent;
      if (!pointer || !assign || !isStatement(assign)) return [];
      const siblings = assign.parent?.children ?? [];
      const next = siblings[countWhile(siblings, (sibling) => sibling.start <= assign.start)];
      const condition = next?.kind === 'if' ? child(next, 'condition') : undefined;
      const tested =
        condition?.op === '!' || (condition?.op === '==' && condition.children[1]?.kind === 'null')
          ? condition.children[0]
          : undefined;
      // `*out = malloc(n); if (out == NULL)`.
      if (tested && pointer.kind === 'unary' && same(tested, pointer.children[0])) {
        return [
          matchAt(program, tested, {
            pointer,
            call: call.name ?? '',
            why: `\`${excerpt(program, condition ?? tested)}\` tests another pointer`,
          }),
        ];
      }
      const [use] = usesAfter(pointer, assign);
      if (!use || decidedBy(use) || !isReadThrough(program, use) || /_/.test(call.name ?? '')) return [];
      // Some programs treat a failed allocation as fatal throughout, and never test.
      const question = `Does this program need to survive \`${call.name}\` returning NULL?`;
      return [
        matchAt(
          program,
          use,
          {
            pointer,
            call: call.name ?? '',
            why: `\`${excerpt(program, dressed(use).parent ?? use)}\` uses it untested`,
          },
          judged(testsAllocations(program), question),
        ),
      ];
    }),
);

const testsAllocations = memo((program: Program): boolean =>
  program.all('call').some((call) => {
    const pointer = isCall(call, /^(m|c|re)alloc$/) ? holderOf(call) : undefined;
    const [use] = pointer ? usesAfter(pointer, call) : [];
    return !!use && !!decidedBy(use.parent?.kind === 'binary' ? use.parent : use);
  }),
);

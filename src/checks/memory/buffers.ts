import { groupBy } from '../../core/groups.ts';
import { child, enclosing, excerpt, find, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import {
  argumentsOf,
  bare,
  isCall,
  isLiteral,
  keyOf,
  mentions,
  numberOf,
  same,
  sizedBy,
} from '../faults/expression.ts';
import { guardsAt, isKnown } from '../faults/guards.ts';
import { cTool, judged, matchAt, rewrite } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { declarationOf, originOf, typeOf, usesBefore } from '../faults/variables.ts';
import { isInput } from '../faults/vocabulary.ts';

const COPIES_BYTES = /^(mem(cpy|move|set)|strn(cpy|cat)|read|recv(from)?|fgets|v?snprintf)$/;
const BYTES = /^((un)?signed )?char\b|^u?int8_t/;

const outerDeclarations = memo((program: Program) =>
  groupBy(program.all('assign'), (assign) =>
    assign.declares && !enclosing(assign, 'function') ? child(assign, 'target')?.name : undefined,
  ),
);

/** The type of a local or a parameter, or of the only global or field with its name. */
export function declaredType(program: Program, value: Node): string {
  const [only, other] = outerDeclarations(program).get(value.name ?? '') ?? [];
  const isField = !!only && !!enclosing(only, 'class');
  const outer = !other && isField === (value.kind === 'member') ? only : undefined;
  return value.kind === 'name' || value.kind === 'member' ? typeOf(declarationOf(value) ?? outer) : '';
}

/** The number of elements of an array, as it is written. */
export function capacityOf(program: Program, value: Node): string | undefined {
  return declarationOf(value)?.kind === 'parameter'
    ? undefined
    : /^[^[]*\[([^\]]+)\]$/.exec(declaredType(program, value))?.[1];
}

/** Its length is measured above. */
function isMeasured(value: Node): boolean {
  return usesBefore(value, value).some((use) => sizedBy(use.parent));
}

function isOutsideText(value: Node): boolean {
  return !!find(originOf(value), (node) => node.name === 'argv' || node.name === 'optarg' || isCall(node, /^getenv$/));
}

function unboundedCopy(program: Program, call: Node): Match[] {
  const [first, second, ...rest] = argumentsOf(call).map(bare);
  if (!first) return [];
  if (call.name === 'gets')
    return [matchAt(program, call, { call: 'gets', buffer: first, source: 'a line of any length' })];
  if (isCall(call, /^[fs]?scanf$/)) {
    const [format, ...targets] = call.name === 'scanf' ? [first, second, ...rest] : [second, ...rest];
    const conversions = format?.value?.match(/%[^%*a-zA-Z[]*[hl]*[a-zA-Z[]/g) ?? [];
    const buffer = targets.find(
      (target, index) => target && /^%[s[]$/.test(conversions[index] ?? '') && capacityOf(program, target),
    );
    const question = `Can the word that \`${call.name}\` reads be longer than \`${buffer?.name}\`?`;
    return buffer
      ? [
          matchAt(
            program,
            call,
            { call: call.name ?? '', buffer, source: 'a word of any length' },
            judged(call.name !== 'sscanf', question),
          ),
        ]
      : [];
  }
  if (!second || !capacityOf(program, first)) return [];
  const conversions = second.value?.match(/%[^%a-zA-Z]*[hlzj]*[a-zA-Z]/g) ?? [];
  const sources = call.name === 'sprintf' ? rest.filter((_, index) => conversions[index] === '%s') : [second];
  const source = sources.find(
    (each) =>
      !isLiteral(each) &&
      each.kind !== 'if' &&
      !capacityOf(program, each) &&
      !isMeasured(each) &&
      !/^[A-Z_\d]+$/.test(each.name ?? ''),
  );
  if (!source) return [];
  const sure = isOutsideText(source) || declarationOf(source)?.kind === 'parameter';
  const question = `Can \`${excerpt(program, source)}\` be longer than \`${excerpt(program, first)}\` has room for?`;
  return [
    matchAt(
      program,
      call,
      { call: call.name ?? '', buffer: first, source: `\`${excerpt(program, source)}\`` },
      judged(sure, question),
    ),
  ];
}

export const unboundedCopies = cTool(
  'unbounded-copy',
  'Text of any length is copied into a buffer of a fixed size.',
  (program) =>
    program
      .all('call')
      .flatMap((call) =>
        isCall(call, /^(gets|strcpy|strcat|wcscpy|sprintf|[fs]?scanf)$/) && child(call, 'callee')?.kind === 'name'
          ? unboundedCopy(program, call)
          : [],
      ),
);

/** A number that was read from outside, and that nothing has limited since. */
function isUncheckedInput(value: Node): boolean {
  return value.kind === 'name' && isInput(originOf(value)) && !isCompared(value);
}

function isCompared(value: Node): boolean {
  return (
    guardsAt(value).some(({ property }) => property === 'capped' || property === 'checked') ||
    usesBefore(value, value).some((use) => /^[<>]=?$/.test(use.parent?.op ?? ''))
  );
}

function overlongCopy(program: Program, call: Node): Match[] {
  const all = argumentsOf(call).map(bare);
  const [buffer, length] = /^(read|recv)/.test(call.name ?? '')
    ? [all[1], all[2]]
    : [all[0], /printf|fgets/.test(call.name ?? '') ? all[1] : all[2]];
  const capacity = buffer && capacityOf(program, buffer);
  if (!buffer || !length || !capacity) return [];
  const report = (why: string, rest?: Partial<Match>): Match[] => [
    matchAt(program, call, { access: call, buffer, why }, rest),
  ];
  if (BYTES.test(declaredType(program, buffer)) && (numberOf(length) ?? 0) > Number(capacity))
    return report(`it holds only ${capacity} bytes`);
  if (call.name === 'strncat' && isCall(length, /^sizeof$/) && same(argumentsOf(length)[0], buffer))
    return report('the limit of `strncat` is the room that is left, not the whole size');
  const measured = find(length, (node) => isCall(node, /^strlen$/));
  const ownLength =
    measured &&
    same(argumentsOf(measured)[0], all[1]) &&
    !mentions(length, keyOf(buffer)) &&
    !isLiteral(all[1]) &&
    !isCompared(measured) &&
    length.kind !== 'if';
  if (!ownLength && !(length.kind === 'name' && !isCompared(length) && !/^[A-Z_\d]+$/.test(length.name ?? '')))
    return [];
  const sure = ownLength
    ? !!all[1] && !capacityOf(program, all[1]) && (length === measured || length.op === '+')
    : isUncheckedInput(length);
  if (!sure && find(originOf(length), (node) => node.kind === 'if' || isCall(node, /sizeof|min/i))) return [];
  return report(
    `nothing limits \`${excerpt(program, length)}\` to its size`,
    judged(sure, `Can \`${excerpt(program, length)}\` be larger than \`${excerpt(program, buffer)}\`?`),
  );
}

function indexPastEnd(program: Program, access: Node): Match[] {
  const [buffer, key] = [child(access, 'object'), child(access, 'key')];
  if (!buffer || !key || access.parent?.op === '&' || isCall(access.parent, /^sizeof$/)) return [];
  const report = (why: string, rest?: Partial<Match>): Match[] => [
    matchAt(program, access, { access, buffer, why }, rest),
  ];
  if (isUncheckedInput(key)) {
    const capacity = capacityOf(program, buffer);
    const isByte = /getc|byte|8/i.test(originOf(key).name ?? '');
    if (isByte && capacity && !(Number(capacity) < 256)) return [];
    return report(
      `\`${key.name}\` comes from input and is not checked`,
      judged(!isByte || !!capacity, `Can \`${key.name}\` be too large for \`${excerpt(program, buffer)}\`?`),
    );
  }
  const capacity = capacityOf(program, buffer);
  // A last field of one element stands for an array of any length.
  if (!capacity || (buffer.kind === 'member' && Number(capacity) <= 1)) return [];
  if (textOf(program, key) === capacity || (numberOf(key) ?? -1) >= Number(capacity))
    return report(`its last index is one below ${capacity}`);
  if (isCall(key, /^sizeof$/) && same(argumentsOf(key)[0], buffer))
    return report('its last index is one below its size');
  const filling = originOf(key);
  const [, target, limit] = isCall(filling, /^(read|recv|readlink)$/) ? argumentsOf(filling) : [];
  const full = limit && same(target, buffer) && (textOf(program, limit) === capacity || isCall(limit, /^sizeof$/));
  return full && !isKnown('capped', key)
    ? report(`\`${filling?.name}\` can fill it, which leaves no room at \`${key.name}\``)
    : [];
}

export const bufferOverflow = cTool(
  'buffer-overflow',
  'An index or a length can exceed the buffer that it is used on.',
  (program) => [
    ...program
      .all('call')
      .flatMap((call) =>
        isCall(call, COPIES_BYTES) && child(call, 'callee')?.kind === 'name' ? overlongCopy(program, call) : [],
      ),
    ...program.all('index').flatMap((access) => indexPastEnd(program, access)),
  ],
);

const FORMAT_POSITION = new Map(
  Object.entries({ printf: 0, fprintf: 1, dprintf: 1, sprintf: 1, syslog: 1, snprintf: 2 }),
);

export const formatString = cTool(
  'format-string',
  'A variable is used as a format, with nothing to fill it.',
  (program) =>
    program.all('call').flatMap((call) => {
      const all = argumentsOf(call);
      const format = all.at(-1);
      if (!format || FORMAT_POSITION.get(call.name ?? '') !== all.length - 1 || child(call, 'callee')?.kind !== 'name')
        return [];
      const origin = originOf(format);
      if (
        !/^(name|member|index)$/.test(format.kind) ||
        origin?.kind === 'string' ||
        /^[A-Z_\d]+$/.test(format.name ?? '')
      )
        return [];
      const sure = isOutsideText(format) || !!declarationOf(format);
      const fix = rewrite(program, format, `"%s", ${textOf(program, format)}`);
      return [
        matchAt(
          program,
          call,
          { call: call.name ?? '', format },
          { ...judged(sure, `Can \`${excerpt(program, format)}\` hold text from outside the program?`), fix },
        ),
      ];
    }),
);

import { child, children, enclosing, excerpt, find, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import type { Match } from '../tool.ts';
import { dominates, isDiscarded, statementsOf } from '../faults/control.ts';
import { argumentsOf, isCall, mentions, sidesOf } from '../faults/expression.ts';
import { familyOf, isScript, judged, matchAt, rewrite, sourceTool } from '../match.ts';
import { scopeOf } from '../faults/scope.ts';
import { declarationOf, typeOf, usesAfter, writerOf } from '../faults/variables.ts';
import { isRelease } from '../faults/vocabulary.ts';

const BROAD = /^(|\\?Exception|BaseException|\\?Throwable|StandardError|RuntimeException)$/;
const AN_ERROR = /^err\w*$|Err$/;

function hasComment({ comments }: Program, from: number, toLine: number): boolean {
  const comment = comments[countWhile(comments, ({ start }) => start < from)];
  return !!comment && comment.line <= toLine;
}

function isEmpty(body: Node | undefined): boolean {
  return statementsOf(body).every(({ syntax }) => syntax === 'pass_statement' || syntax === 'ellipsis');
}

function emptyHandlers(program: Program): Match[] {
  return program.all('catch').flatMap((handler) => {
    const parameter = child(handler, 'parameter');
    const attempt = handler.parent;
    if (
      !attempt ||
      !isEmpty(child(handler, 'body')) ||
      !BROAD.test(typeOf(handler) || typeOf(parameter)) ||
      child(handler, 'type')?.kind === 'list'
    )
      return [];
    if (
      /^\$?(_|ignore|expected|unused)/i.test(parameter?.name ?? '') ||
      hasComment(program, attempt.start, attempt.endLine)
    )
      return [];
    const body = child(attempt, 'body');
    const call = find(body, (node) => node.kind === 'call');
    if (!call || find(body, isRelease) || enclosing(attempt, 'finally', 'catch')) return [];
    // An attempt with a way out, or a `catch` that asks for no error, is usually a deliberate "if possible".
    const sure = !find(body, (node) => node.kind === 'return') && !(isScript(program) && !parameter);
    const start = excerpt(program, statementsOf(body)[0] ?? call, 40);
    const question = `Would a failure in the block that starts with \`${start}\` go unnoticed, where someone needs to know of it?`;
    return [
      matchAt(
        program,
        handler,
        {
          what: `Every error in the block that starts with \`${start}\` is caught and ignored`,
        },
        judged(sure, question),
      ),
    ];
  });
}

/** Go's `if err != nil { return nil }`, in a function that could have returned the error. */
function successOnError(program: Program): Match[] {
  return program.all('if').flatMap((check) => {
    const condition = child(check, 'condition');
    const [error, nothing] = sidesOf(condition);
    if (condition?.op !== '!=' || nothing?.kind !== 'null' || !error || !AN_ERROR.test(error.name ?? '')) return [];
    const [only, other] = statementsOf(child(check, 'then'));
    const value = child(only, 'value');
    const last = value?.kind === 'list' ? value.children.at(-1) : value;
    const result = children(enclosing(check, 'function'), 'type').at(-1);
    const returnsNil =
      only?.kind === 'return' &&
      last?.kind === 'null' &&
      (result?.value ?? typeOf(result)) === 'error' &&
      !mentions(only, error.name ?? '');
    if (
      other ||
      (only && !returnsNil) ||
      (!only && child(check, 'else')) ||
      hasComment(program, check.start, check.endLine)
    )
      return [];
    const what = only
      ? `\`${error.name}\` is set, and the function reports success`
      : `\`${error.name}\` is tested and then ignored`;
    return [
      matchAt(program, only ?? check, { what }, judged(!only, `Should the caller be told of \`${error.name}\` here?`)),
    ];
  });
}

export const swallowedError = sourceTool(
  'swallowed-error',
  'A failure is caught or tested, and then nothing is done about it.',
  (program) => (program.language === 'go' ? successOnError(program) : emptyHandlers(program)),
);

export const uncheckedError = sourceTool(
  'unchecked-error',
  'An error is stored and then overwritten or abandoned unread.',
  (program) =>
    program.all('assign').flatMap((assign) => {
      const [target, call] = [child(assign, 'target'), child(assign, 'value')];
      const error = target?.kind === 'list' ? target.children.at(-1) : target;
      if (
        call?.kind !== 'call' ||
        error?.kind !== 'name' ||
        !AN_ERROR.test(error.name ?? '') ||
        program.language !== 'go'
      )
        return [];
      const [next] = usesAfter(error, assign);
      const overwriter = next && writerOf(next);
      const overwritten =
        overwriter?.kind === 'assign' &&
        dominates(assign, overwriter) &&
        overwriter.parent === assign.parent &&
        !mentions(child(overwriter, 'value'), error.name ?? '');
      const named = children(enclosing(assign, 'function'), 'type').some(({ name }) => name === error.name);
      const abandoned =
        !next &&
        !named &&
        !enclosing(assign, 'loop') &&
        enclosing(assign, 'function') === scopeOf(assign) &&
        !!declarationOf(error)?.declares;
      if (!(overwritten && !named) && !abandoned) return [];
      return [
        matchAt(program, assign, {
          error,
          call: child(call, 'callee') ?? call,
          fate: overwritten ? 'overwritten before it is read' : 'never read',
        }),
      ];
    }),
);

/** Methods that leave their receiver as it is and return a new value. */
const PURE: Record<string, RegExp> = {
  javascript: /^(trim(Start|End)?|to(Lower|Upper)Case|toSorted|toReversed|pad(Start|End)|substring|concat|replaceAll)$/,
  python: /^([lr]?strip|lower|upper|removeprefix|removesuffix)$/,
  java: /^(trim|strip|to(Lower|Upper)Case|substring|replaceFirst|(plus|minus)(Days|Hours|Minutes|Seconds))$/,
  kotlin: /^(trim|lowercase|uppercase|substring|sorted(By)?)$/,
  csharp: /^(Trim(Start|End)?|To(Lower|Upper)(Invariant)?|Substring|Add(Days|Hours|Minutes|Seconds))$/,
  ruby: /^(strip|downcase|upcase|chomp)$/,
};

export const discardedResult = sourceTool(
  'discarded-result',
  'An exception is built and not thrown, or the only effect of a call is thrown away.',
  (program) => {
    const pure = PURE[familyOf(program)];
    return program.all('call').flatMap((call) => {
      if (!isDiscarded(program, call)) return [];
      const builds = call.op === 'new' || (program.language === 'python' && child(call, 'callee')?.kind === 'name');
      if (builds && /^([A-Z]\w*)?(Error|Exception)$/.test(call.name ?? '') && !/^(ruby|cpp)$/.test(program.language)) {
        const keyword = program.language === 'python' ? 'raise' : 'throw';
        return [
          matchAt(
            program,
            call,
            { call, remedy: `Put \`${keyword}\` before it` },
            { fix: rewrite(program, call, `${keyword} ${textOf(program, call)}`) },
          ),
        ];
      }
      const receiver = receiverOf(call);
      if (!pure || !receiver || receiver.name === 'this' || !isCall(call, pure) || enclosing(call, 'try')) return [];
      if (
        argumentsOf(call).some(({ kind }) => kind === 'function') ||
        (call.name === 'concat' && receiver.kind === 'call')
      )
        return [];
      const sure =
        !/^(concat|trim|strip)$/.test(call.name ?? '') || argumentsOf(call).length === (call.name === 'concat' ? 1 : 0);
      return [
        matchAt(
          program,
          call,
          { call, remedy: 'Assign its result' },
          judged(
            sure,
            `Is \`${excerpt(program, receiver)}\` a string, date or array that \`${call.name}\` leaves unchanged?`,
          ),
        ),
      ];
    });
  },
);

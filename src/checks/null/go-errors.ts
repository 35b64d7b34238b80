import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { argumentsOf, holderOf, isCall } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { neighbourOf } from '../../semantic/statements.ts';
import { enclosing, find } from '../../syntax/nodes.ts';
import { stepAt } from '../project/change.ts';
import { isErrorVariable } from '../shared/errors.ts';
import type { Match } from '../tool.ts';
import { failureOfResult } from './calls.ts';
import { conditionsSince } from './correlation.ts';
import { takesInput } from './keys.ts';
import type { Failure } from './paths.ts';
import { report, shortly } from './report.ts';
import { isWrittenAt } from './results.ts';
import { isOwnFunction, nullReturnOf } from './returns.ts';
import { failingUseOf } from './uses.ts';

/** Functions of the standard library whose result is nil when they fail, and cannot be used then. */
const NIL_ON_ERROR =
  /^([\w/]+\/)?(http\.(Get|Post\w*|Head|NewRequest\w*|(Client\(\)|DefaultClient)\.(Do|Get|Post\w*|Head)|Request\(\)\.Cookie)|url\.Parse(RequestURI)?|net\.(Dial|Listen)\w*|os\.(Stat|Lstat)|user\.(Current|Lookup\w*)|regexp\.Compile|sql\.\w+\(\)\.(Query(Context)?|Begin\w*|Prepare\w*|Exec\w*)|gzip\.NewReader|x509\.ParseCertificate)\(\)$/;

/** A client or a database is mostly a field of a type that another file declares, so its method and its use tell it. */
function isStandardResult(call: Node, { use }: Failure): boolean {
  const imports = (path: RegExp): boolean => call.program.all('import').some(({ module }) => path.test(module ?? ''));
  if (isCall(call, /^(Do|RoundTrip|Get|Head|Post(Form)?)$/))
    return /^(Body|Status(Code)?|Header)$/.test(use.name ?? '') && imports(/^net\/http$/);
  // The rows of pgx can be closed after an error.
  return isCall(call, /^(Query|Prepare|Begin)(Context|Tx)?$/) && !!enclosing(use, 'defer') && !imports(/\/pgx\b/);
}

/** The next statement defers a function that uses the result, which then runs on the way out with the error too. */
function deferredFailure(results: Node): Failure | undefined {
  const [variable, next] = [results.children[0], results.parent && neighbourOf(results.parent, 1)];
  if (!variable || next?.kind !== 'defer') return undefined;
  const value = find(next, (node) => node.kind === 'name' && same(node, variable));
  const use = value && conditionsSince(results, value).length === 0 ? failingUseOf(value) : undefined;
  return value && use && { value, use };
}

/** Its operand is text that the program has put together or printed. */
function isAssembled(call: Node): boolean {
  return argumentsOf(call).some((operand) => operand.kind === 'binary' || isCall(operand, /^(String|Sprintf)$/));
}

/** A result is nil when its error is not, and that error is discarded, not yet tested, or only logged. */
export function usedDespiteError(module: Module, call: Node): Match | undefined {
  const holder = traitsOf(call).pairedResults ? holderOf(call) : undefined;
  const error = holder?.kind === 'list' ? holder.children.at(-1) : undefined;
  if (!holder || !error || !(error.name === '_' || isErrorVariable(error))) return undefined;
  // A list of errors need not mean that the call failed.
  if (error.name?.endsWith('s')) return undefined;
  const failure = failureOfResult(call, { error }) ?? (error.name === '_' ? undefined : deferredFailure(holder));
  if (!failure || !isWrittenAt(module, call, failure)) return undefined;
  const site = { module, node: call };
  const isStandard =
    NIL_ON_ERROR.test(qualifiedName(call) ?? '') || (isStandardResult(call, failure) && !isOwnFunction(site));
  const returned = isStandard ? site : nullReturnOf(site, { failed: true });
  if (!returned) return undefined;
  const isDiscarded = error.name === '_';
  const fate = isDiscarded ? 'the error is discarded' : `nothing stops on \`${error.name}\` before this line`;
  return report(module, failure, {
    reason: `\`${shortly(call)}\` returns an error, because its result is then nil and ${fate}`,
    steps: [stepAt(returned, module, 'gives nil with an error')],
    // An error is discarded on purpose where the operand is known to be sound.
    sure: !isDiscarded || (!call.name?.startsWith('NewRequest') && !isAssembled(call) && takesInput(module, call)),
  });
}

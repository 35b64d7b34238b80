import { child, children, excerpt, functionName } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { argumentsOf, keyOf } from '../faults/expression.ts';
import { isDynamic } from '../match.ts';
import { callsByName, definitionOf } from '../faults/nullness.ts';
import { editTool, lossOf, parametersKey } from './edit.ts';

/** Why a call does not fit a function, if it does not. */
function misfit(program: Program, definition: Node, call: Node): string | undefined {
  const parameters = children(definition, 'parameter').filter(
    ({ name, syntax }) => name !== 'cls' && syntax !== 'block_parameter',
  );
  const given = argumentsOf(call).filter(({ syntax }) => !/block/.test(syntax));
  if (
    given.some(({ op }) => op === '...') ||
    parameters.some((each) => child(each, 'target')?.op === '...' || /splat|variadic/.test(each.syntax))
  )
    return undefined;
  const named = given.flatMap((argument) => (argument.kind === 'pair' ? (argument.name ?? '') : []));
  const count = given.length - named.length;
  const unknown = named.find((name) => !parameters.some((parameter) => parameter.name?.replace('$', '') === name));
  if (unknown !== undefined)
    return program.language === 'ruby' ? undefined : `passes \`${unknown}\`, which it does not take`;
  if (count > parameters.length) return `passes ${count} arguments, and it takes ${parameters.length}`;
  const missing = parameters
    .slice(count)
    .find((each) => !child(each, 'value') && !named.includes(each.name?.replace('$', '') ?? ''));
  return missing && `passes nothing for \`${missing.name ?? excerpt(program, missing)}\``;
}

export const staleCaller = editTool(
  'stale-caller',
  'A function has new parameters, and a call in its file still fits only the old ones.',
  (edit) => {
    const { before, after, older, newer } = edit;
    const name = functionName(newer);
    const [was, is] = [older, newer].map((each) => children(each, 'parameter'));
    if (!name || !was || !is || !isDynamic(after) || children(newer, 'annotation').length > 0) return [];
    if (parametersKey(older) === parametersKey(newer)) return [];
    const oldCalls = new Set((callsByName(before).get(name) ?? []).map(keyOf));
    return (callsByName(after).get(name) ?? []).flatMap((call) => {
      if (!oldCalls.has(keyOf(call)) || definitionOf(after, call) !== newer || misfit(before, older, call)) return [];
      const shifted = argumentsOf(call).findIndex(
        (argument, index) =>
          argument.kind === 'name' &&
          argument.name === was[index]?.name &&
          is.some((each, at) => each.name === argument.name && at !== index),
      );
      const reason = shifted >= 0 ? `passes \`${was[shifted]?.name}\` in its old position` : misfit(after, newer, call);
      if (!reason) return [];
      const captures = { function: name, call: excerpt(after, call), reason };
      // JavaScript lets a call leave out arguments, or add some.
      const doubt = shifted < 0 && after.language === 'javascript';
      const question = `\`${captures.call}\` ${reason}. Does \`${name}\` misbehave when it is called so?`;
      return [
        lossOf(
          edit,
          was[0] ?? older,
          { captures, certainty: doubt ? 'suspected' : 'likely', question: doubt ? question : undefined },
          is[0] ?? newer,
        ),
      ];
    });
  },
);

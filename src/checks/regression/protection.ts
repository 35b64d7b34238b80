import { child, excerpt, find, functionName, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { decidedBy, isStatement } from '../faults/control.ts';
import { argumentsOf, holderOf, same, wordOf } from '../faults/expression.ts';
import { capture, judged, rewrite } from '../match.ts';
import { occurrencesOf } from '../faults/variables.ts';
import { wordsOf } from '../faults/vocabulary.ts';
import { editTool, isAddedElsewhere, isSlight, lossOf, replacementsOf, unwrapped } from './edit.ts';

const ESCAPES =
  /\b(escape\w*|esc|sanitiz\w+|sanitis\w+|htmlspecialchars|htmlentities|addslashes|purify|shellescape|strip tags|secure filename|(html|url|uri) encode|encode (uri\w*|html|for)|urlencode|rawurlencode)\b|^(quote( meta| plus| identifier)?|preg quote|h)$/;
const AUTHORISES =
  /\b(authori[sz]e\w*|authenticate|is (authenticated|admin|owner|superuser|staff|granted|allowed|permitted)|(login|auth|admin|permissions?|role|staff member) required|(has|check|require|requires|verify|ensure|assert|validate)( any| user)? (perms?|permissions?|roles?|auth\w*|access|admin|owner\w*|login|csrf|jwt|privileges?|scopes?|signature|nonce)|roles allowed|secured|csrf protect|user can|can (access|edit|view|delete|update|write|read|manage))\b/;

function escapes(node: Node): boolean {
  return node.kind === 'call' && ESCAPES.test(wordsOf(node.name));
}

export const droppedEscape = editTool(
  'dropped-escape',
  'A value is used raw where it was escaped or sanitised.',
  (edit) => {
    if (edit.fresh.some(escapes)) return [];
    return edit.gone.filter(escapes).flatMap((call) => {
      const operands = [...argumentsOf(call), receiverOf(call)];
      const inText = (twin: Node | undefined): Node | undefined =>
        twin?.parent?.kind === call.parent?.kind && /string|binary/.test(call.parent?.kind ?? '') ? twin : undefined;
      const raw = operands
        .map((operand) => unwrapped(edit, call, operand) ?? inText(operand && edit.twins.get(operand)))
        .find(Boolean);
      const holder = holderOf(call);
      const inPlace =
        holder && operands.some((operand) => same(operand, holder)) && occurrencesOf(holder, edit.newer).length > 0;
      const value = raw ?? (inPlace ? holder : undefined);
      if (!value || value.kind === 'string') return [];
      const captures = capture(edit.before, {
        value: (raw && edit.twins.get(raw)) ?? value,
        escape: child(call, 'callee') ?? call,
      });
      const sure = isSlight(edit) && !isAddedElsewhere(edit, wordOf(call));
      const question = `Can \`${captures.value}\` hold outside text that is now used without being escaped?`;
      const fix = raw && rewrite(edit.after, raw, textOf(edit.before, call));
      return [lossOf(edit, call, { captures, ...judged(sure, question), fix }, raw)];
    });
  },
);

function authorises(node: Node): boolean {
  if (
    !/^(call|annotation|name|member)$/.test(node.kind) ||
    node.role === 'callee' ||
    node.parent?.kind === 'annotation'
  )
    return false;
  return AUTHORISES.test(wordsOf(node.name));
}

/** It decides whether the rest runs: as a condition, a statement, a decorator or a route's middleware. */
function isGate(node: Node): boolean {
  const outer = node.parent?.kind === 'await' ? node.parent : node;
  const route =
    node.role === 'argument' && /^(get|post|put|patch|delete|all|use|route)$/i.test(node.parent?.name ?? '');
  return (
    node.kind === 'annotation' ||
    route ||
    decidedBy(outer)?.kind === 'if' ||
    (node.kind === 'call' && isStatement(outer))
  );
}

export const droppedPermissionCheck = editTool(
  'dropped-permission-check',
  'Code lost the check of who may run it.',
  (edit) => {
    if (edit.fresh.some(authorises)) return [];
    return edit.gone
      .filter((node) => authorises(node) && isGate(node))
      .flatMap((gate) => {
        if (replacementsOf(edit, gate).some((other) => !edit.twins.has(other))) return [];
        const decision = decidedBy(gate);
        const governed = governedBy(gate, decision);
        if (
          governed &&
          !find(
            governed,
            (node) =>
              (isStatement(node) && edit.twins.has(node)) ||
              (node.role === 'argument' && node.kind !== 'string' && edit.twins.has(node)),
          )
        )
          return [];
        const captures = { check: excerpt(edit.before, gate), function: functionName(edit.newer) ?? 'this code' };
        const refuses = !decision || !!find(decision, (node) => node.kind === 'throw' || node.kind === 'return');
        const sure =
          refuses &&
          isSlight(edit) &&
          !isAddedElsewhere(edit, wordOf(gate)) &&
          decision?.syntax !== 'ternary_expression';
        const question = `Without \`${captures.check}\`, can a user do something here that they are not allowed to do?`;
        return [lossOf(edit, gate, { captures, ...judged(sure, question) })];
      });
  },
);

/** The code that must still be there for the loss of its gate to matter. */
function governedBy(gate: Node, decision: Node | undefined): Node | undefined {
  if (gate.kind === 'annotation') return undefined;
  return gate.role === 'argument' ? gate.parent : (decision ?? gate).parent;
}

import { child, children, excerpt, find, functionName, receiverOf, textOf } from '../../../syntax/nodes.ts';
import type { Node } from '../../../syntax/program.ts';
import type { Match } from '../../tool.ts';
import { claimsOf } from '../claims.ts';
import { decidedBy, dominates, isStatement } from '../control.ts';
import {
  argumentsOf,
  bare,
  dressed,
  holderOf,
  isCall,
  isLiteral,
  keyOf,
  methodCalledOn,
  sidesOf,
  wordOf,
} from '../expression.ts';
import { dereferenced } from '../hazards.ts';
import { isC, judged, rewrite } from '../match.ts';
import { groupBy } from '../memo.ts';
import { nullnessOf } from '../nullness.ts';
import { guardsAt, occurrencesOf, writerOf } from '../scope.ts';
import {
  type Edit,
  changedElsewhere,
  editTool,
  isIsolated,
  isSlight,
  lossOf,
  replacementsOf,
  unwrapped,
} from './edit.ts';

const CONSTRUCTOR = /^(constructor|__init__|__construct|initialize)$/;
const UNWRAPS_OR = /^(unwrap_or\w*|orElse(Get)?|getOrElse|value_or)$/;

/** The value is reached through, at once or by way of its variable, with no test before. */
function isReliedOn(edit: Edit, value: Node): boolean {
  const isDereferenced = (use: Node): boolean => {
    const outer = dressed(use).parent;
    return !!outer && dereferenced(edit.after, outer) === bare(use) && guardsAt(use).length === 0;
  };
  const holder = holderOf(value);
  return (
    isDereferenced(value) ||
    (!!holder && occurrencesOf(edit.newer, holder).some((use) => use.start > value.end && isDereferenced(use)))
  );
}

/** `value ?? fallback` in any spelling, and a filter that drops nulls. */
function defaulted(node: Node): Node | undefined {
  const [left, right] = sidesOf(node);
  if (left && right && /^(\?[?:]|\|\|)$/.test(node.op ?? '') && !decidedBy(node)) {
    return node.op !== '||' || /^(string|number|list|map|name)$/.test(right.kind) || right.op === 'new'
      ? left
      : undefined;
  }
  if (isCall(node, /^(compact|filterNotNull|orEmpty)$/)) return receiverOf(node);
  const [test] = isCall(node, /^(filter|Where)$/) ? argumentsOf(node) : [];
  const body = child(test, 'body');
  const dropsNulls = body
    ? claimsOf(body, true).some(({ property }) => property === 'present')
    : /^(Boolean|nonNull)$/.test(wordOf(test?.children.at(-1) ?? test));
  return dropsNulls ? receiverOf(node) : undefined;
}

function report(edit: Edit, older: Node, value: Node, sure: boolean, newer = value): Match {
  const captures = { value: excerpt(edit.after, value), before: excerpt(edit.before, older, 90) };
  const question = `Can \`${captures.value}\` be or hold null or nothing here, in a way that breaks the code that uses it?`;
  const fits = older.kind !== 'binary' || newer.role === 'value' || newer.role === 'argument';
  const fix = fits ? rewrite(edit.after, newer, textOf(edit.before, older)) : undefined;
  const certain =
    sure &&
    (isIsolated(edit) || (isSlight(edit) && isReliedOn(edit, value))) &&
    changedElsewhere(edit, 'added', wordOf(value)).length === 0;
  const match = lossOf(edit, older, { captures, ...judged(certain, question), fix }, newer);
  return { ...match, line: older.kind === 'call' ? newer.endLine : newer.line };
}

export const droppedDefault = editTool(
  'dropped-default',
  'A value lost the fallback that stood in when it was missing.',
  (edit) => {
    const reversed = groupBy(edit.fresh, (node) =>
      isCall(node, /^equals/) ? `${keyOf(receiverOf(node))} ${keyOf(child(node, 'argument'))}` : undefined,
    );
    return edit.gone.flatMap((older) => {
      const inner = defaulted(older);
      const twin = inner && edit.twins.get(inner);
      const value =
        unwrapped(edit, older, inner) ?? (twin && isStatement(older) && isStatement(twin) ? twin : undefined);
      if (value) {
        const nullness = nullnessOf(edit.after, value);
        if (nullness === 'never' && older.kind === 'binary') return [];
        const checked =
          edit.after.language === 'typescript' || (edit.after.language === 'kotlin' && value.kind !== 'call');
        return [report(edit, older, value, !checked && (older.op !== '||' || isReliedOn(edit, value)))];
      }
      const receiver = older.kind === 'call' ? receiverOf(older) : undefined;
      const kept = receiver && edit.twins.get(receiver);
      if (!kept) return [];
      const call = methodCalledOn(kept);
      if (call && isCall(older, UNWRAPS_OR) && isCall(call, /^(unwrap|expect|get|value)$/))
        return [report(edit, older, kept, true, call)];
      const [key] = argumentsOf(older);
      const lookup = kept.parent;
      if (
        isCall(older, /^get$/) &&
        edit.after.language === 'python' &&
        lookup?.kind === 'index' &&
        keyOf(child(lookup, 'key')) === keyOf(key)
      ) {
        return guardsAt(lookup).length > 0 || !replacementsOf(edit, older).includes(lookup)
          ? []
          : [report(edit, older, lookup, edit.novelty === 0)];
      }
      // `known.equals(other)` bears a null `other`, and its mirror image does not.
      const mirror = isCall(older, /^equals/) ? reversed.get(`${keyOf(key)} ${keyOf(receiver)}`)?.[0] : undefined;
      const exposed = mirror && receiverOf(mirror);
      return exposed && !isLiteral(exposed) && guardsAt(exposed).length === 0
        ? [report(edit, older, exposed, isLiteral(receiver), mirror)]
        : [];
    });
  },
);

/** The first thing that happens to the variable after `from` may be a read. */
function firstRead(edit: Edit, variable: Node, from: number): Node | undefined {
  const uses = occurrencesOf(edit.newer, variable).filter((use) => use.start >= from);
  const writes = uses.filter((use) => writerOf(use) && (!writerOf(use)?.declares || child(writerOf(use), 'value')));
  const read = uses.find((use) => !writerOf(use));
  return read && !writes.some((write) => dominates(write, read)) ? read : undefined;
}

export const droppedInitialisation = editTool(
  'dropped-initialisation',
  'A variable or field that is still read lost its first value.',
  (edit) => {
    const declared = groupBy(edit.fresh, (node) =>
      node.declares && !child(node, 'value') ? keyOf(child(node, 'target')) : undefined,
    );
    const assigned = new Set(edit.fresh.map((node) => child(node, 'value') && wordOf(child(node, 'target'))));
    return edit.gone.flatMap((older) => {
      const target = isCall(older, /^(memset|bzero|ZeroMemory)$/)
        ? argumentsOf(older)[0]
        : child(older, 'value') && child(older, 'target');
      const variable = target?.op === '&' ? target.children[0] : target;
      if (!variable || older.kind === 'loop' || !isStatement(older) || assigned.has(wordOf(variable))) return [];
      const name = wordOf(variable);
      const value = child(older, 'value');
      const declaration = older.declares ? declared.get(keyOf(variable))?.[0] : undefined;
      let sure: boolean;
      if (older.kind === 'call') {
        if (
          occurrencesOf(edit.newer, variable).length === 0 ||
          edit.fresh.some((node) => isCall(node, /set|zero|calloc/i))
        )
          return [];
        sure = false;
      } else if (declaration && edit.newer.kind === 'function') {
        if (
          !firstRead(edit, variable, declaration.end) ||
          !(isC(edit.after) || edit.after.language === 'javascript') ||
          (value?.kind === 'null' && !isC(edit.after))
        )
          return [];
        sure =
          isC(edit.after) &&
          !declaration.modifiers.includes('static') &&
          hasPathWithoutWrite(edit, variable, declaration);
      } else if (declaration) {
        if (!value || isLiteral(value) || !isRead(edit, name)) return [];
        sure = !isWritten(edit, name);
      } else if (CONSTRUCTOR.test(functionName(edit.older) ?? '') && /^(this\.|@)/.test(keyOf(variable))) {
        if (!isRead(edit, name) || (value?.kind === 'null' && edit.after.language !== 'python')) return [];
        sure =
          !isWritten(edit, name) &&
          !children(edit.newer.parent?.parent, 'base').length &&
          !new RegExp(`\\b(def|get|function) ${name}\\b`).test(edit.after.text);
      } else if (
        variable.kind === 'name' &&
        /^(python|php)$/.test(edit.after.language) &&
        edit.newer.kind === 'function'
      ) {
        const plain =
          value &&
          (isLiteral(value) || ((value.kind === 'list' || value.kind === 'map') && value.children.length === 0));
        const first =
          occurrencesOf(edit.older, variable)[0] === variable &&
          !children(edit.newer, 'parameter').some((each) => each.name === variable.name);
        if (!plain || !first || !firstRead(edit, variable, 0)) return [];
        sure = hasPathWithoutWrite(edit, variable, edit.newer);
      } else return [];
      const captures = { variable: excerpt(edit.before, variable), before: excerpt(edit.before, older) };
      const certain =
        sure &&
        isSlight(edit) &&
        changedElsewhere(edit, 'added', name).every(({ newLine }) => newLine === declaration?.line);
      const question = `Without \`${captures.before}\`, can \`${captures.variable}\` be read before it has a value?`;
      return [lossOf(edit, older, { captures, ...judged(certain, question) }, declaration)];
    });
  },
);

/** Every write before the first read sits in an `if` with no other branch, or in a loop. */
function hasPathWithoutWrite(edit: Edit, variable: Node, declaration: Node): boolean {
  const read = firstRead(edit, variable, declaration.kind === 'function' ? 0 : declaration.end);
  const writes = occurrencesOf(edit.newer, variable).filter(
    (use) => writerOf(use) && writerOf(use) !== declaration && use.start < (read?.start ?? 0),
  );
  return (
    writes.length <= 1 &&
    writes.every((write) => {
      const outer =
        writerOf(write)?.parent?.kind === 'block' ? writerOf(write)?.parent?.parent : writerOf(write)?.parent;
      return outer?.kind === 'loop' || (outer?.kind === 'if' && !child(outer, 'else'));
    })
  );
}

function usesOfField(edit: Edit, name: string): Node[] {
  const nodes = [...edit.after.all('member'), ...edit.after.all('name')];
  return nodes.filter(
    (node) =>
      wordOf(node) === name &&
      (node.kind === 'name'
        ? node.name !== name || !/python|script|php/.test(edit.after.language)
        : child(node, 'object')?.name === 'this'),
  );
}

function isRead(edit: Edit, name: string): boolean {
  return usesOfField(edit, name).some((use) => !writerOf(use));
}

function isWritten(edit: Edit, name: string): boolean {
  return usesOfField(edit, name).some((use) => !!find(writerOf(use), (node) => node.role === 'value'));
}

import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import {
  type Binding,
  bindingOf,
  classOf,
  isLocal,
  isThis,
  isWrite,
  memberOf,
  unitOf,
} from '../../semantic/bindings.ts';
import { isLive } from '../../semantic/constants.ts';
import { isCall, isLiteral } from '../../semantic/expressions.ts';
import { isAddress } from '../../semantic/patterns.ts';
import { reachingDefinitions } from '../../semantic/reaching.ts';
import { isStatement } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { MOST_USES, writerOf } from '../../semantic/uses.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import { capture, isC, judged, wordOf } from '../match.ts';
import { resourceOf } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { isAddedElsewhere, isUsedAnew } from './replacement.ts';

/** Undefined where the variable is always set before it is read. */
type Risk = 'sure' | 'unsure' | undefined;

/** Whether a read of a local variable can come before any write. */
function readsUnset(variable: Node | undefined): Risk {
  const binding = bindingOf(variable);
  if (!binding || binding.shared) return undefined;
  for (const read of binding.references
    .filter((use) => !isWrite(use) && !isAddress(use.parent ?? use))
    .slice(0, MOST_USES)) {
    if (unitOf(read) !== binding.unit || isCall(read.parent, /^(sizeof|isset|empty)$/)) continue;
    const { definitions, complete } = reachingDefinitions(binding, read, isLive);
    if (complete && definitions.every(({ kind }) => kind !== 'declaration')) continue;
    // With several writes, or a read under a condition of its own, the conditions may always go together.
    const others = definitions.filter(({ kind }) => kind !== 'declaration' && kind !== 'update');
    const isPlain =
      others.length === 0 || (others.length === 1 && others[0]?.kind !== 'address' && !enclosing(read, 'if', 'case'));
    return isPlain ? 'sure' : 'unsure';
  }
  return undefined;
}

/** Whether a field that lost its first value is still read. */
function readsUnsetField(edit: Edit, name: string): Risk {
  const owner = classOf(edit.after.children[0] ?? edit.after);
  const field = owner ? memberOf(owner, name) : undefined;
  if (field?.kind === 'function') return undefined;
  const { program } = edit.after;
  const isOwn = (node: Node): boolean =>
    wordOf(node) === name && (node.kind === 'member' ? isThis(child(node, 'object')) : !!node.name?.startsWith('@'));
  const uses =
    field?.references ??
    [...program.all('member'), ...program.all('name')].filter((node) => isOwn(node) && classOf(node) === owner);
  return riskOfField(uses, field);
}

function riskOfField(uses: Node[], field: Binding | undefined): Risk {
  if (uses.every(writerOf)) return undefined;
  return field?.definitions.some(({ value, kind, node }) => value || kind === 'address' || child(node, 'annotation'))
    ? 'unsure'
    : 'sure';
}

/** `int total = 0` became `int total`. */
function bareDeclaration(declaration: Node, value: Node): Risk {
  const variable = child(declaration, 'target');
  const binding = bindingOf(variable);
  // A field or a global starts as zero, false or null anyway.
  if (!isLocal(binding)) return isLiteral(value) ? undefined : riskOfField(binding?.references ?? [], binding);
  if (isC(declaration)) return declaration.modifiers.includes('static') ? undefined : readsUnset(variable);
  // The other compilers refuse to read an unset variable.
  return declaration.program.language === 'javascript' && value.kind !== 'null' && readsUnset(variable)
    ? 'unsure'
    : undefined;
}

/** One of a C++ constructor's initialisers. */
function isInitialiser(node: Node): boolean {
  return node.role === 'init' && node.parent?.kind === 'function';
}

/** A number or a pointer that a C++ constructor leaves out holds whatever was in memory. */
function removedInitialiser(edit: Edit, field: Binding, value: Node): Risk {
  const owner = classOf(edit.after.children[0] ?? edit.after);
  const declaration = owner && memberOf(owner, field.name)?.definitions.find(({ node }) => node.declares);
  if (declaration?.kind !== 'declaration' || !isLiteral(value) || value.kind === 'string') return undefined;
  return /[*]$|^(bool|char|short|int|long|float|double|size_t|u?int\d+_t|(un)?signed)\b/.test(
    typeText(declaration.type),
  )
    ? 'sure'
    : undefined;
}

/** The whole assignment went. */
function removedAssignment(edit: Edit, variable: Node, value: Node): Risk {
  const { family } = traitsOf(variable);
  const binding = bindingOf(variable);
  if (binding && isInitialiser(variable.parent as Node)) return removedInitialiser(edit, binding, value);
  if (binding?.kind === 'field' && edit.before.modifiers.includes('constructor')) {
    const risk = value.kind === 'null' && family !== 'python' ? undefined : readsUnsetField(edit, binding.name);
    return risk && child(enclosing(edit.after, 'class'), 'base') ? 'unsure' : risk;
  }
  const isFirst = isLocal(binding) && binding?.definitions[0]?.target === variable;
  const isBlank = isLiteral(value) || ((value.kind === 'list' || value.kind === 'map') && value.children.length === 0);
  return isFirst && isBlank && (family === 'python' || family === 'php')
    ? readsUnset(edit.inHead(variable)[0])
    : undefined;
}

function report(edit: Edit, removed: Node, variable: Node, risk: Risk, place?: Node): Match[] {
  if (!risk) return [];
  const captures = capture({ variable, before: removed });
  const sure = risk === 'sure' && !isAddedElsewhere(edit, wordOf(variable));
  const question = `Without \`${captures.before}\`, can \`${captures.variable}\` be read before it has a value?`;
  return [removalOf(edit, removed, { captures, ...judged(sure, question) }, place)];
}

export const droppedInitialisation = editTool(
  'dropped-initialisation',
  'A variable or field that is still read lost its first value.',
  (edit) => {
    const assigns = groupBy(edit.added, (node) =>
      node.kind === 'assign' ? edit.keyOf(child(node, 'target')) : undefined,
    );
    return edit.removed
      .filter((node) => isStatement(node) || isInitialiser(node))
      .flatMap((removed) => {
        const cleared = isCall(removed, /^(memset|bzero|ZeroMemory)$/) ? resourceOf(removed) : undefined;
        if (cleared)
          return report(
            edit,
            removed,
            cleared,
            edit.inHead(cleared).length > 0 && !isUsedAnew(edit, cleared) ? 'unsure' : undefined,
          );

        const [variable, value] = removed.kind === 'assign' ? [child(removed, 'target'), child(removed, 'value')] : [];
        const successors = assigns.get(edit.keyOf(variable)) ?? [];
        if (!variable || !value || successors.some((assign) => child(assign, 'value'))) return [];
        const declaration = removed.declares ? successors[0] : undefined;
        const risk = declaration ? bareDeclaration(declaration, value) : removedAssignment(edit, variable, value);
        return report(edit, removed, variable, risk, declaration);
      });
  },
);

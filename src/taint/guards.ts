import { patternOf } from '../frameworks/characters.ts';
import { ERROR_NAME, soundsLikeRefusal, soundsLikeValidator } from '../frameworks/guesses.ts';
import { BUILT_IN, type Check, type Mask, NUMBER, maskOf } from '../frameworks/kinds.ts';
import { matchesAt } from '../frameworks/match.ts';
import { operandsAt } from '../frameworks/operands.ts';
import type { Node } from '../languages/program.ts';
import { parameterOf } from '../semantic/bindings.ts';
import { conditionsAt } from '../semantic/conditions.ts';
import { constantOf } from '../semantic/constants.ts';
import { definitionsAt, originOf } from '../semantic/definitions.ts';
import {
  argumentsOf,
  isCall,
  isLogical,
  isNegation,
  numberOf,
  orderOf,
  rootOf,
  sidesOf,
  unwrap,
  withWrappers,
} from '../semantic/expressions.ts';
import { functionsOf, resultsOf } from '../semantic/functions.ts';
import { keyOf } from '../semantic/keys.ts';
import { child, contains, receiverOf } from '../syntax/nodes.ts';
import {
  type Guard,
  addressOf,
  cleans,
  doubts,
  ofEquality,
  ofMatch,
  ofPrefix,
  ofSearch,
  vouching,
} from './comparisons.ts';
import type { Context } from './context.ts';
import { inputsAt } from './families.ts';
import {
  ADDRESS,
  ANY,
  type Checked,
  PATH,
  type Taint,
  UNCHECKED,
  allTaints,
  bothChecked,
  field,
  identity,
  isSource,
  mapTaints,
} from './value.ts';

const MAX_DEPTH = 8;
const MAX_GUARDS = 24;

/** What a callback's verdict shows: about its own parameter, and about the variables around it. */
function ofCallback(context: Context, callback: Node | undefined, verdict: boolean, depth = 0): [Checked, Guard[]] {
  const [definition] = functionsOf(callback);
  if (!definition) {
    const passes = verdict !== soundsLikeRefusal(callback?.name);
    return [{ ...UNCHECKED, doubted: passes ? soundsLikeValidator(callback?.name) : 0 }, []];
  }
  const [result, other] = verdictsOf(definition);
  const guards = result && !other ? guardsOf(context, result, verdict, depth + 1) : [];
  const isItem = ({ subject }: Guard): boolean => parameterOf(rootOf(subject))?.parent === definition;
  const outer = guards.filter((guard) => !isItem(guard) && contains(callback ?? definition, definition));
  return [guards.filter(isItem).reduce<Checked>(bothChecked, UNCHECKED), outer];
}

export function acceptedBy(context: Context, callback: Node | undefined, verdict: boolean): Checked {
  return ofCallback(context, callback, verdict)[0];
}

/** The whole expressions that a function returns. */
export function verdictsOf(definition: Node): Node[] {
  const whole = (node: Node): Node => (node.parent && isLogical(node.parent) ? whole(node.parent) : node);
  return [...new Set(resultsOf(definition).map(whole))];
}

function checkAt(context: Context, call: Node): { check: Check; first?: Node; second?: Node } | undefined {
  const hit = matchesAt('checks', call, context.models)[0];
  const [first, second] = (hit?.pattern.operands ?? []).map((selector) => operandsAt(call, selector)[0]);
  return hit && { check: hit.tag.meaning, first, second };
}

/** Waits for the function's code. `passes` tells whether, going by its name, this outcome is the good one. */
function pendingOn(context: Context, call: Node, outcome: boolean | 'returns', passes: boolean): Guard[] {
  const guess = passes ? soundsLikeValidator(call.name) : 0;
  const given = argumentsOf(call).map((argument) => (argument.kind === 'pair' && child(argument, 'value')) || argument);
  if (given.length === 0) return doubts(receiverOf(call), guess);
  // `check("page", $_GET)` says nothing about the other keys.
  const key = constantOf(given[0] ?? call);
  const isWhole = (node: Node): boolean =>
    node.kind === 'name' && context.valueOf(node).taints.some((it) => it.origin === node && isSource(it));
  return (context.isDeferred(call) ? given : []).flatMap((subject): Guard | Guard[] =>
    typeof key === 'string' && isWhole(subject)
      ? doubts(subject, guess).map((guard) => ({ ...guard, key }))
      : {
          ...UNCHECKED,
          subject,
          vouches: PATH | ADDRESS,
          pending: [{ call, argument: subject, outcome, guess, fields: [] }],
        },
  );
}

/** What a value that names something which exists is unlikely to do. It may still hold quotes or markup. */
const NAMES_ELSEWHERE = maskOf('path', 'upload', 'reflection', 'redirect');
const LOOKUP = /^(has(?!attr|h)|find|lookup|get(?!attr)|load|fetch|where|filter_?by)/i;
const LOOKUP_THAT_THROWS = /(or_?(fail|throw|404)|(by|from)_?(id|pk|uuid|slug))$/i;
const ENDS_QUERY = /^(first\w*|one\w*|single\w*|take|select|exists\??)$/i;
/** It asks the file system, the network or the request, which finds whatever the value leads to. */
const LOOKS_OUTSIDE = /file|path|dir|url|uri|resource|stream|content|class|param|header|^fetch$/i;

/** The call found a record or an entry by its arguments. */
function ofLookup(call: Node, names = LOOKUP): Guard[] {
  const { name = '' } = call;
  const query = receiverOf(call);
  // In `notes.where(id).first()`, the key is given earlier in the chain.
  if (!names.test(name))
    return query?.kind === 'call' && names === LOOKUP && ENDS_QUERY.test(name) ? ofLookup(query) : [];
  const isDescribed = matchesAt('sources', call).length > 0 || matchesAt('sinks', call).some(({ guess }) => !guess);
  if (isDescribed || LOOKS_OUTSIDE.test(name)) return [];
  return argumentsOf(call)
    .flatMap((argument) => (argument.kind === 'map' ? argument.children : argument))
    .map((argument) => (argument.kind === 'pair' && child(argument, 'value')) || argument)
    .flatMap((key) => doubts(key, NAMES_ELSEWHERE));
}

function ofCall(context: Context, call: Node, holds: boolean, depth: number): Guard[] {
  const { check, first, second } = checkAt(context, call) ?? {};
  const matcher = receiverOf(call) && originOf(receiverOf(call) as Node);
  // Java's `pattern.matcher(text).matches()`.
  if (matcher?.name === 'matcher' && argumentsOf(call).length === 0) {
    const [pattern, text] = [receiverOf(matcher), child(matcher, 'argument')];
    return pattern && text ? ofMatch(pattern, text, holds, call.name === 'matches' ? '^$' : '') : [];
  }
  if (!check || !first)
    return [
      ...pendingOn(context, call, holds, holds !== soundsLikeRefusal(call.name)),
      ...(holds ? ofLookup(call) : []),
    ];
  if (check === 'valid' || check === 'parses') return holds ? cleans(first, BUILT_IN) : [];
  if (check === 'invalid') return holds ? [] : cleans(first, BUILT_IN);
  if (check === 'local' || check === 'confines') return holds ? vouching(first, PATH | ADDRESS) : [];
  if (check === 'every' || check === 'some') {
    const [item, outer] = ofCallback(context, argumentsOf(call).at(-1), holds, depth);
    return holds === (check === 'every') ? [{ ...item, subject: first, vouches: item.cleaned }, ...outer] : outer;
  }
  if (!second) return [];
  switch (check) {
    case 'equals':
      return [...ofEquality(first, second, holds), ...ofEquality(second, first, holds)];
    case 'contains':
    case 'position':
      return ofSearch(context, first, second, holds);
    case 'prefix':
      return ofPrefix(context, first, second, holds);
    case 'suffix':
      return holds ? vouching(addressOf(first), ADDRESS) : [];
    default: {
      // `text.match(pattern)` and `pattern.match(text)` are both in use.
      const isSwapped = patternOf(first) === undefined && patternOf(second) !== undefined;
      const anchors = check === 'matchesWhole' ? '^$' : check === 'matchesStart' ? '^' : '';
      return isSwapped ? ofMatch(second, first, holds, anchors) : ofMatch(first, second, holds, anchors);
    }
  }
}

/** A variable that holds the result of an earlier test. */
function ofVerdict(context: Context, name: Node, holds: boolean, depth: number): Guard[] {
  const definitions = definitionsAt(name);
  const [only, other] = definitions.filter(
    ({ value }) => !value || (constantOf(value) ?? holds) === holds || !!constantOf(value) === holds,
  );
  const test = only?.value && !other && only.kind === 'assignment' ? unwrap(only.value) : undefined;
  if (!test) return [];
  // A flag that is set under a condition stands for that condition.
  if (definitions.length > 1 && constantOf(test) !== undefined)
    return conditionsAt(test)
      .slice(0, 2)
      .flatMap((it) => (it.subject ? [] : guardsOf(context, it.test, it.holds, depth)));
  if (test.kind !== 'call' || !ERROR_NAME.test(name.name ?? '')) return guardsOf(context, test, holds, depth);
  const { check, first } = checkAt(context, test) ?? {};
  if (check) return check === 'parses' && !holds ? cleans(first, BUILT_IN) : [];
  return pendingOn(context, test, holds, !holds);
}

/** `text.indexOf(a) >= 0` and the like. */
function ofPosition(context: Context, comparison: Node, holds: boolean): Guard[] | undefined {
  const [left, right] = sidesOf(comparison);
  const call = left && originOf(left);
  const { check, first, second } = (call?.kind === 'call' && checkAt(context, call)) || {};
  if (check !== 'position' || !first || !second || !right) return undefined;
  const [op = '', limit] = [comparison.op, numberOf(right)];
  if (limit === 0 && /^[=!]=/.test(op)) return ofPrefix(context, first, second, op.startsWith('=') === holds);
  return ofSearch(context, first, second, /^[>!]/.test(op) === holds);
}

/** The text in `text.slice(0, n)` or `substr(text, 0, n)`. */
function startCutFrom(cut: Node): Node | undefined {
  if (!isCall(cut, /^(mb_)?(substr|substring|slice)$/i)) return undefined;
  const [text, start, end] = [receiverOf(cut) ?? [], argumentsOf(cut)].flat();
  return end && numberOf(start) === 0 ? text : undefined;
}

function ofBinary(context: Context, node: Node, holds: boolean, depth: number): Guard[] {
  const [left, right] = sidesOf(node);
  const op = node.op ?? '';
  if (!left || !right) return [];
  if (isLogical(node)) {
    const [one, other] = [guardsOf(context, left, holds, depth), guardsOf(context, right, holds, depth)];
    if ((op === '&&') === holds) return [...one, ...other].slice(-MAX_GUARDS);
    // Either side may be the reason, so only what both show is known.
    return one.flatMap((guard) => {
      const twin = other.find(({ subject }) => keyOf(subject) === keyOf(guard.subject));
      const doubted = twin ? (guard.cleaned | guard.doubted) & (twin.cleaned | twin.doubted) : 0;
      return twin ? { ...guard, cleaned: guard.cleaned & twin.cleaned, doubted, pending: [] } : [];
    });
  }
  if (op === '=~' || op === '!~') {
    const [pattern, text] = left.kind === 'regex' ? [left, right] : [right, left];
    return ofMatch(pattern, text, (op === '=~') === holds);
  }
  if (/^(not |!)?in$/.test(op)) return ofSearch(context, right, left, (op === 'in') === holds);
  const position = ofPosition(context, node, holds);
  if (position) return position;
  const order = orderOf(node);
  if (order) return cleans(holds ? order.low : order.high, maskOf('size'));
  if (!/^[=!]==?$/.test(op)) return [];
  const equal = op.startsWith('=') === holds;
  const [tested, fixed] = constantOf(left) === undefined ? [left, constantOf(right)] : [right, constantOf(left)];
  const isVerdict = fixed !== undefined && typeof fixed !== 'string';
  const inner = isVerdict ? guardsOf(context, tested, !!fixed === equal, depth + 1) : [];
  const whole = startCutFrom(left);
  if (whole) return [...ofPrefix(context, whole, right, equal), ...ofEquality(left, right, equal)];
  return [...inner, ...ofEquality(left, right, equal), ...ofEquality(right, left, equal)];
}

/** What is known where a condition has this outcome. */
export function guardsOf(context: Context, test: Node, holds: boolean, depth = 0): Guard[] {
  const node = unwrap(test);
  const inner = child(node, 'value');
  if (depth > MAX_DEPTH) return [];
  // An address with no host stays on this site.
  if (!holds && addressOf(node)) return vouching(addressOf(node), maskOf('redirect'));
  if (node.kind === 'name') return ofVerdict(context, node, holds, depth + 1);
  if (node.kind === 'call') return ofCall(context, node, holds, depth);
  if (node.kind === 'binary') return ofBinary(context, node, holds, depth);
  // `table[key]` admits only the table's keys.
  const isLookup = node.kind === 'index' && holds && !allTaints(context.valueOf(child(node, 'object'))).some(isSource);
  if (isLookup) return cleans(child(node, 'key'), BUILT_IN & ~maskOf('key'));
  if (inner && (isNegation(node) || node.kind === 'assign'))
    return guardsOf(context, inner, isNegation(node) !== holds, depth);
  return [];
}

export function guardsOfCase(subject: Node, label: Node, holds: boolean): Guard[] {
  return label.kind === 'regex'
    ? ofMatch(label, subject, holds)
    : holds && !label.declares
      ? ofEquality(subject, label, true)
      : [];
}

/** What is known once a call has returned without throwing. */
export function guardsAfter(context: Context, call: Node): Guard[] {
  const { check, first } = checkAt(context, call) ?? {};
  if (check === 'confines') return vouching(first, PATH);
  if (check) return check === 'parses' && call.program.language !== 'go' ? cleans(first, NUMBER) : [];
  const outer = withWrappers(call.parent?.op === '?' ? call.parent : call);
  const isStatement = !outer.role && /^(block|file|case)$/.test(outer.parent?.kind ?? '');
  // A result that is kept may be a cleaned copy, which says nothing of the original.
  const isCheck = isStatement || soundsLikeValidator(call.name);
  return [...(isCheck ? pendingOn(context, call, 'returns', isStatement) : []), ...ofLookup(call, LOOKUP_THAT_THROWS)];
}

/** The variable behind `name.trim()` or `lower(name)`, which change nothing that a test looks at. */
function tested(context: Context, subject: Node): Node {
  const node = unwrap(subject);
  const hit = node.kind === 'call' ? matchesAt('propagators', node, context.models)[0] : undefined;
  const [inner] = hit?.tag.meaning === 'same' ? operandsAt(node, hit.pattern.operands[0] ?? '') : [];
  return inner ? tested(context, inner) : node;
}

/** A test of what a helper made of a path, such as its relative form, probably covers the path too. */
function doubtInputs(context: Context, taints: readonly Taint[], doubted: Mask): void {
  const calls = doubted ? taints.filter(({ kind }) => kind === 'result') : [];
  for (const input of calls.flatMap(({ origin }) => inputsAt(origin))) {
    for (const taint of allTaints(context.valueOf(input))) {
      context.noteTest(taint.origin, doubted);
      context.state.check(identity(taint), { ...UNCHECKED, doubted });
    }
  }
}

export function applyGuard(context: Context, guard: Guard): void {
  const { state, variables } = context;
  const subject = tested(context, guard.subject);
  const value = guard.key === undefined ? context.valueOf(subject) : field(context.valueOf(subject), guard.key);
  const taints = allTaints(value);
  const looksAt = guard.pending.reduce((mask, { guess }) => mask | guess, guard.cleaned | guard.doubted);
  // A comparison with null, or with one name, picks out a special case and checks no path.
  const isOneValue = (guard.cleaned | guard.doubted) === BUILT_IN && guard.vouches === 0;
  for (const taint of taints) {
    context.noteTest(taint.origin, isOneValue ? looksAt & ~PATH : looksAt);
    const mask = taint.direct && !value.fields ? ~0 : guard.vouches;
    const pending = mask === ~0 ? guard.pending : [];
    if ((guard.cleaned | guard.doubted) & mask || pending.length > 0)
      state.check(identity(taint), { cleaned: guard.cleaned & mask, doubted: guard.doubted & mask, pending });
  }
  if (guard.vouches & PATH) doubtInputs(context, taints, (guard.cleaned | guard.doubted) & guard.vouches & PATH);
  // A source that is read afresh each time is known by its checks. Written down, it would hide the source on other paths.
  const isSourceItself = taints.every((taint) => taint.direct && isSource(taint) && contains(subject, taint.origin));
  const place = isSourceItself || guard.key !== undefined ? undefined : variables.placeOf(subject);
  if (!place || place.fields.includes(ANY)) return;
  variables.write(
    place,
    mapTaints(value, (taint) => ({ ...taint, ...bothChecked(taint, guard) })),
    state,
  );
}

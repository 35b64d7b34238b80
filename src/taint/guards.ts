import { child, children, find, receiverOf, walk } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import { COSMETIC } from './names.ts';
import type { Scopes } from './scopes.ts';
import { hazardsMentioned } from './tokens.ts';
import { BUILT_IN, type Mask, maskOf } from './vocabulary.ts';

/** A test that makes an expression safe for some hazards. */
export interface Guard {
  subject: Node;
  cleans: Mask;
  /** The outcome that makes it safe. Undefined where an allow-list and a deny-list look alike. */
  when: boolean | undefined;
  /** It also vouches for whatever the subject was computed from. */
  reachesOrigin: Mask;
}

const MAX_GUARDS = 24;
const LOCATION = maskOf('path', 'upload', 'url', 'redirect');
const ADDRESS = maskOf('url', 'redirect');

const EQUALS = /^(equals\w*|eql\?|EqualFold|eq)$/i;
const SEARCH =
  /^(includes?\??|contains\w*|(last)?_?index_?(of)?|index\w*|has(Key|Own\w*)?|(has_)?key\?|in_array|array_key_exists|str(i|r)?(pos|str|chr)|str_contains|find|some|any|member\?)$/i;
const PREFIX =
  /^((str_)?starts?_?with\??|hasPrefix|indexOf|strn(case)?cmp|strpos|is_relative_to|relative_to|commonp\w+)$/i;
const MATCH = /^(test|(full|is_?)?match(es|String)?\??|matcher|preg_match|search|exec)$/i;
const NAMES_A_PATTERN = /^[A-Z_]+$|(^|_)re$|Re$|[rR]egex|[pP]attern/;
const VALIDATOR =
  /valid|saniti[sz]|verif|safe|secure|allow|permit|trust|(white|black|block|deny)_?list|forbid|illegal|malicious|travers|protect|restrict|^(check|ensure|assert|guard|reject)|^ctype_|^(Atoi|Parse(Int|Uint|Float)|TryParse)$|^filter_var|^is_?(numeric|number|int(eger)?|nan|finite|(al)?(num|pha)\w*|digit|decimal|uuid|ip\w*|identifier|local\w*|sub\w+|child\w*|path_?in\w+|inside\w*|within\w*|under\w*|same_?(origin|host)\w*|relative\w*|private\w*)$/i;
const TRIVIAL =
  /null|nil|empty|blank|exist|defined|(?<!^c)type|string|array|object|function|state$|length|login|session|auth|permission|^assert$|^check(argument)?$/i;

/** A validator that is named for one hazard says nothing of the others. */
const SPECIALITIES: [RegExp, Mask][] = [
  [/path|dir(?!ect)|inside|within|under|child|travers/i, maskOf('path', 'upload')],
  [/origin|redirect|domain/i, ADDRESS],
];

/** Reads conditions for the checks that they make. */
export class Guards {
  private readonly whenTrue = new Map<Node, Guard[]>();
  private readonly whenFalse = new Map<Node, Guard[]>();
  private readonly followed = new Set<Node>();

  constructor(
    private readonly scopes: Scopes,
    /** The hazards that a function in this file checks each of its parameters for. */
    private readonly checksOf: (callee: Node) => readonly Mask[],
  ) {}

  of(condition: Node | undefined, outcome = true): Guard[] {
    if (!condition) return [];
    // Each link of `a && b && c` is a condition too.
    const known = outcome ? this.whenTrue : this.whenFalse;
    const guards =
      known.get(condition) ??
      this.read(condition, outcome)
        .filter(({ cleans }) => cleans)
        .slice(-MAX_GUARDS);
    known.set(condition, guards);
    return guards;
  }

  private read(condition: Node, outcome: boolean): Guard[] {
    if (condition.kind === 'name') return this.ofVerdict(condition, outcome);
    const [left, right, value] = [child(condition, 'left'), child(condition, 'right'), child(condition, 'value')];
    if (condition.kind === 'call') return this.ofCall(condition, outcome);
    if (condition.kind === 'index') return keyGuards(condition, outcome);
    if (value) return this.of(value, condition.op === '!' ? !outcome : outcome);
    if (condition.kind !== 'binary' || !left || !right) return [];

    const op = condition.op ?? '';
    if (op === '&&' || op === '||') {
      const sides = [this.of(left, outcome), this.of(right, outcome)];
      // One side of `a || b` vouches for nothing, unless the other side is a check too.
      const loose = (op === '||') === outcome && !sides.every((side) => side.some((guard) => guard.when !== false));
      const looseWhenFalse = (op === '&&') === outcome && !sides.every((side) => side.length > 0);
      return sides
        .flat()
        .filter(({ when }) => when === undefined || !(when ? loose : looseWhenFalse && !isPresenceTest(left)));
    }
    if (op === '=~' || op === '!~') return [this.ofMatch(right, left)];
    if (/^(not |!)?in$/.test(op)) return this.ofSearch(right, left, op === 'in' ? outcome : !outcome);
    const tested = [left, right].flatMap((side) =>
      side.kind === 'call' ? this.ofCall(side, undefined) : side.kind === 'index' ? keyGuards(side, undefined) : [],
    );
    if (!/^[=!]==?$/.test(op))
      return [...tested, ...[left, right].map((side) => guard(side, maskOf('size'), undefined))];
    const equal = op.startsWith('=') === outcome;
    return [...tested, ...this.ofEquality(left, right, equal), ...this.ofEquality(right, left, equal)];
  }

  /** A call that throws, or returns a verdict, when it objects. */
  ofStatement(call: Node): Guard[] {
    if (!isVerdict(call)) return [];
    const asserted = /^(assert\w*|check(argument|state)?|require|isTrue|state|invariant|ensure!?)$/i.test(
      call.name ?? '',
    );
    const inner = asserted ? this.of(children(call, 'argument')[0]) : [];
    return [...inner, ...this.ofValidator(call)];
  }

  /** A variable that holds the result of an earlier test. */
  private ofVerdict(name: Node, outcome: boolean): Guard[] {
    const test = this.scopes.definitionsOf(name).findLast(({ node }) => node.end <= name.start)?.value;
    if (!test || this.followed.has(test) || this.followed.size > 3) return [];
    this.followed.add(test);
    // A call's result may as well be a cleaned copy, which says nothing of the original.
    const isCopy = test.kind === 'call' && /saniti|safe|secure/i.test(test.name ?? '') && !/^is/.test(test.name ?? '');
    const guards = isCopy ? [] : this.of(test, outcome);
    this.followed.delete(test);
    return guards;
  }

  private ofEquality(subject: Node, other: Node, when: boolean): Guard[] {
    if (subject.op === 'typeof') {
      const cleans = /number|boolean/.test(other.value ?? '')
        ? BUILT_IN
        : other.value === 'string'
          ? maskOf('nosql')
          : 0;
      return subject.children.map((inner) => guard(inner, cleans, when));
    }
    if (other.kind === 'null' || other.kind === 'boolean' || other.kind === 'number' || other.value === '') return [];
    const text = this.scopes.literalOf(other)?.value;
    const part = /^(host|origin|netloc|get_?host|domain)/i.test(subject.name ?? '') ? ADDRESS : 0;
    if (text === undefined)
      return [
        guard(
          subject,
          part || (/base|clean|normal|resolve|real|canon/i.test(other.name ?? '') ? LOCATION : 0),
          when,
          LOCATION,
        ),
      ];
    const mentioned = hazardsMentioned(text);
    return [guard(subject, BUILT_IN, when, part), guard(subject, mentioned, undefined, mentioned)];
  }

  private ofCall(call: Node, outcome: boolean | undefined): Guard[] {
    const name = call.name ?? '';
    const receiver = receiverOf(call);
    const given = children(call, 'argument');
    // `strings.Contains(a, b)` reads like `a.contains(b)`.
    const isLibrary =
      !receiver ||
      (given.length > 1 &&
        /^(strings|slices|re|regexp|Regex|Pattern|Objects?|_|\w+Utils?|path)$/.test(receiver.name ?? ''));
    const [first, second] = isLibrary ? given : [receiver, ...given];
    const guards = this.ofValidator(call);
    for (const callback of given.filter((argument) => argument.kind === 'function')) {
      walk(callback, (node) => {
        const mentioned =
          node.kind === 'call' || node.kind === 'binary' ? this.of(node).reduce((mask, it) => mask | it.cleans, 0) : 0;
        if (first && mentioned) guards.push(guard(first, mentioned, undefined, mentioned));
        return !mentioned;
      });
    }
    if (receiver?.kind === 'call') guards.push(...this.ofCall(receiver, outcome));
    if (!first || !second) return guards;
    if (EQUALS.test(name))
      guards.push(
        ...this.ofEquality(first, second, outcome ?? true),
        ...this.ofEquality(second, first, outcome ?? true),
      );
    if (MATCH.test(name)) {
      const [pattern, subject] =
        this.scopes.literalOf(second) ||
        (!isLibrary &&
          /^match(es)?\??$/.test(name) &&
          !this.scopes.literalOf(first) &&
          !NAMES_A_PATTERN.test(first.name ?? ''))
          ? [second, first]
          : [first, second];
      guards.push(this.ofMatch(pattern, subject, /^(fullmatch|matches|matcher)$/.test(name)));
    }
    if (PREFIX.test(name) && this.scopes.literalOf(second)?.value === undefined)
      guards.push(guard(first, LOCATION, undefined, LOCATION));
    if (/^(in_array|array_key_exists)$/.test(name)) guards.push(...this.ofSearch(second, first, outcome));
    else if (SEARCH.test(name) || PREFIX.test(name)) guards.push(...this.ofSearch(first, second, outcome));
    if (/^(ends_?with|hasSuffix)/i.test(name) && /host|domain/i.test(first.name ?? ''))
      guards.push(guard(first, ADDRESS, undefined, ADDRESS));
    return guards;
  }

  private ofSearch(haystack: Node, needle: Node, when: boolean | undefined): Guard[] {
    const text = this.scopes.literalOf(needle)?.value;
    if (text === undefined)
      return [guard(needle, BUILT_IN, when, ADDRESS), guard(needle, maskOf('key', 'reflection'), undefined, BUILT_IN)];
    const mentioned =
      hazardsMentioned(text) |
      (text === '/' && haystack.parent?.name?.match(/includes|contains/i) ? maskOf('path') : 0);
    return [guard(haystack, mentioned, undefined, mentioned)];
  }

  private ofMatch(pattern: Node, subject: Node, anchored = false): Guard {
    const text = this.scopes.literalOf(pattern)?.value;
    const whole =
      text === undefined ||
      ((anchored || (/\^|\\A/.test(text) && /\$|\\z/i.test(text))) && !/(^|[^\\[])\.[*+]/.test(text)) ||
      /\[\^|\\W/.test(text);
    const mentioned = hazardsMentioned(text ?? '');
    return guard(subject, whole ? BUILT_IN : mentioned, undefined, mentioned | ADDRESS);
  }

  private ofValidator(call: Node): Guard[] {
    const given = children(call, 'argument');
    const name = call.name ?? '';
    const callee = this.scopes.functionOf(child(call, 'callee'), given.length);
    const checks = callee ? this.checksOf(callee) : [];
    const named =
      VALIDATOR.test(name) && !TRIVIAL.test(name)
        ? (SPECIALITIES.find(([topic]) => topic.test(name))?.[1] ?? BUILT_IN)
        : 0;
    const subjects = given.length > 0 ? given : [receiverOf(call) ?? []].flat();
    return subjects.flatMap((subject, index) => {
      const cleans = named | (checks[index] ?? 0);
      return cleans ? [guard(subject, cleans, undefined, cleans)] : [];
    });
  }
}

function guard(subject: Node, cleans: Mask, when: boolean | undefined, reachesOrigin: Mask = 0): Guard {
  return { subject: withoutCosmetics(subject), cleans, when, reachesOrigin: reachesOrigin & cleans };
}

/** A check of `a.toLowerCase()` or `trim(a)` is a check of `a`. */
function withoutCosmetics(node: Node): Node {
  const inner = node.kind === 'call' && COSMETIC.test(node.name ?? '') && (child(node, 'argument') ?? receiverOf(node));
  return inner ? withoutCosmetics(inner) : node;
}

/** `table[key]` as a condition admits only the table's keys. */
function keyGuards(index: Node, when: boolean | undefined): Guard[] {
  return children(index, 'key').map((key) => guard(key, BUILT_IN & ~maskOf('key'), when));
}

/** `a &&` or `a != null &&`, before a real check of `a`. */
function isPresenceTest(node: Node): boolean {
  return (
    node.kind === 'name' || node.kind === 'member' || child(node, 'right')?.kind === 'null' || node.name === 'isset'
  );
}

/** Its result is thrown away or kept as a verdict, so it is not a cleaned copy of its input. */
function isVerdict(call: Node): boolean {
  const user = call.parent?.kind === 'await' || call.parent?.op === '?' ? call.parent.parent : call.parent;
  if (user?.kind !== 'assign') return user?.kind === 'block' || user?.kind === 'file';
  return !!find(child(user, 'target'), ({ name = '' }) =>
    /^\$?(err\w*|ok|is[A-Z_]\w*|valid\w*|allowed|result)$/.test(name),
  );
}

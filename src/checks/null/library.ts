import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, isCall, rootOf } from '../../semantic/expressions.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { typeOf } from '../../semantic/types.ts';
import { child, dottedName, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isScript } from '../match.ts';
import { queryOf } from './keys.ts';

/** A call of a well-known library that gives null when it finds nothing. */
export interface LookUp {
  name: RegExp;
  /** Ends the sentence "It gives null when …". */
  when: string;
  /** Tells it from other functions of the same name. */
  fits?: (call: Node) => boolean;
  /**
   * What else it takes to be sure that it can find nothing: a key that is `input`, a key from the `request` itself,
   * or a `test` of the same look-up. Its callers often know that it will find something.
   */
  needs?: 'input' | 'request' | 'test';
  /** Until it is awaited, its result is a query or a promise. */
  isAsync?: boolean;
}

const NO_ITEM = 'no item matches';
const NO_ROW = 'there is no such record';
const NO_MATCH = 'the text does not match';
const NO_KEY = 'the key is missing';
const NOT_SENT = 'the request lacks that value';
const NOT_SET = 'the variable is not set';

function takes(count: number): (call: Node) => boolean {
  return (call) => argumentsOf(call).length === count;
}

function takesFunction(call: Node): boolean {
  return argumentsOf(call).at(-1)?.kind === 'function';
}

/** The code of the object that it is called on fits, and it has no argument for a default. */
function on(object: RegExp, most = 1): (call: Node) => boolean {
  return (call) => {
    const receiver = receiverOf(call);
    return !!receiver && object.test(codeOf(receiver)) && argumentsOf(call).length <= most;
  };
}

function onType(type: RegExp): (call: Node) => boolean {
  return (call) => type.test(typeOf(receiverOf(call))?.name ?? '');
}

/** Each of its parts is optional, as in `/^( *)/`. */
function matchesAnyText(regex: Node): boolean {
  const needed = codeOf(regex).replace(/(\\.|\[[^\]]{0,200}\]|[^\\()])[*?]|[()]/g, '');
  return /^\/[$^]?\/\w*$/.test(needed);
}

function isRegex(node: Node | undefined): boolean {
  const origin = node && originOf(node);
  return origin?.kind === 'regex' ? !matchesAnyText(origin) : origin?.name === 'RegExp';
}

function usesRegex(call: Node): boolean {
  return isRegex(receiverOf(call)) || isRegex(child(call, 'argument'));
}

function isOnPattern(call: Node): boolean {
  return /^re\./.test(qualifiedName(call) ?? '') || on(/^[A-Z_]+$|pattern$|regex$|_re$/)(call);
}

/** After `Select`, the default may be a zero or a date. */
function givesObject(call: Node): boolean {
  return !isCall(receiverOf(call), /^Select$/);
}

function mayBeUnset(call: Node): boolean {
  return takes(1)(call) && child(call, 'argument')?.value !== 'PATH';
}

function hasNullDefault(call: Node): boolean {
  return argumentsOf(call).at(-1)?.kind === 'null';
}

/** It ends a query with a step of this name, which asks for rows and not for a count or a sum. */
function endsQuery(step: RegExp): (call: Node) => boolean {
  return (call) => {
    const steps = queryOf(call);
    const isAggregate = steps.some(
      (each) => /^(count|sum|min|max|avg)$/.test(each.name ?? '') || /\bfunc\./.test(codeOf(each)),
    );
    return takes(0)(call) && !isAggregate && steps.some((each) => isCall(each, step));
  };
}

/** It is given a class and a key, as in `find(User.class, id)`. */
function takesClass(call: Node): boolean {
  const [first, key] = argumentsOf(call);
  return !!first && !!key && /^[A-Z][a-z]\w*(\.class|::class)?$/.test(codeOf(first));
}

function isOnSession(call: Node): boolean {
  return takesClass(call) && on(/(\b(em|db)|session|manager)(\(\))?$/i, 3)(call);
}

const LOOK_UPS: Partial<Record<Traits['family'], LookUp[]>> = {
  javascript: [
    { name: /^find(Last)?$/, when: NO_ITEM, fits: takesFunction, needs: 'request' },
    { name: /^find(One(By|And\w+)?|ById(And\w+)?|ByPk|Unique|First)$/, when: NO_ROW, isAsync: true, needs: 'input' },
    { name: /^(first|executeTakeFirst)$/, when: NO_ROW, fits: endsQuery(/^where/), isAsync: true, needs: 'input' },
    { name: /^(match|exec)$/, when: NO_MATCH, fits: usesRegex, needs: 'input' },
    { name: /^getItem$/, when: NO_KEY, fits: on(/(local|session)Storage$/) },
    { name: /^(get|header)$/, when: NOT_SENT, fits: on(/(searchParams|headers|^req|\.req)$/) },
    { name: /^(querySelector|getElementById|closest)$/, when: 'there is no such element', needs: 'test' },
    { name: /^getAttribute$/, when: 'there is no such attribute', needs: 'test' },
    { name: /^get$/, when: NO_KEY, fits: onType(/^(Weak)?Map$/), needs: 'test' },
  ],
  python: [
    { name: /^(match|search|fullmatch)$/, when: NO_MATCH, fits: isOnPattern, needs: 'input' },
    { name: /^getenv$/, when: NOT_SET, fits: mayBeUnset },
    { name: /^get$/, when: NOT_SET, fits: on(/\benviron$/) },
    {
      name: /^get$/,
      when: NOT_SENT,
      fits: on(/\brequest\.(GET|POST|FILES|META|args|form|files|headers|cookies|query\w*)$/),
    },
    { name: /^a?(first|last)$/, when: 'the query has no rows', fits: endsQuery(/^order_by$/) },
    { name: /^a?(first|last)$/, when: NO_ROW, fits: endsQuery(/^(filter|filter_by|where)$/), needs: 'input' },
    { name: /^first$/, when: NO_ROW, fits: on(/^(?![^]*\bfunc\.)[^]*\bselect\([^]*\.where\(/, 0), needs: 'input' },
    { name: /^get$/, when: NO_ROW, fits: isOnSession, needs: 'input' },
    { name: /^fetchone$/, when: NO_ROW, fits: endsQuery(/^execute$/), needs: 'request' },
    { name: /^((scalar_)?one_or_none|find_one)$/, when: NO_ROW, needs: 'input' },
    { name: /^get$/, when: NO_ROW, fits: on(/^[A-Z]\w+\.query$|\.query\(\w+\)$|^db\.session$/, 2), needs: 'input' },
    { name: /^fetchone$/, when: NO_ROW, needs: 'test' },
    { name: /^next$/, when: NO_ITEM, fits: hasNullDefault },
    { name: /^getattr$/, when: 'the attribute is missing', fits: hasNullDefault, needs: 'test' },
    { name: /^get$/, when: NO_KEY, fits: (call) => takes(1)(call) && !!receiverOf(call), needs: 'test' },
  ],
  java: [
    { name: /^getenv$/, when: NOT_SET, fits: mayBeUnset },
    { name: /^get(Parameter(Values)?|Header|Cookies|QueryString)$/, when: NOT_SENT, fits: onType(/ServletRequest/) },
    { name: /^getSession$/, when: 'there is no session', fits: (call) => codeOf(call).endsWith('(false)') },
    { name: /^(find|get)$/, when: NO_ROW, fits: isOnSession, needs: 'input' },
    { name: /^orElse$/, when: 'the optional is empty', fits: hasNullDefault },
    { name: /^listFiles$/, when: 'the folder cannot be read', needs: 'test' },
    { name: /^readLine$/, when: 'the input has ended', needs: 'test' },
    { name: /^getResource(AsStream)?$/, when: 'there is no such resource', needs: 'test' },
    { name: /^poll$/, when: 'the queue is empty', needs: 'test' },
    { name: /^get$/, when: NO_KEY, fits: onType(/Map$/), needs: 'test' },
  ],
  csharp: [
    { name: /^(First|Single|Last)OrDefault(Async)?$/, when: NO_ITEM, fits: givesObject, needs: 'input' },
    { name: /^FindAsync$/, when: NO_ROW, isAsync: true, needs: 'input' },
    { name: /^FindBy(Email|Name|Id)Async$/, when: NO_ROW, fits: on(/manager$/i), isAsync: true, needs: 'input' },
    { name: /^Find$/, when: NO_ROW, fits: on(/(context|db)\.\w+$/i), needs: 'input' },
    { name: /^GetEnvironmentVariable$/, when: NOT_SET },
  ],
  php: [
    { name: /^first$/, when: NO_ROW, fits: on(/(->|::)where\w*\(/, 0), needs: 'input' },
    { name: /^(firstWhere|findOneBy\w*)$/, when: NO_ROW, needs: 'input' },
    { name: /^find$/, when: NO_ROW, fits: on(/^[A-Z]\w+(::query\(\))?$|[rR]epository(\(.*\))?$/), needs: 'input' },
    {
      name: /^find$/,
      when: NO_ROW,
      fits: on(/^[A-Z]\w+::(with|where|select)\w*\(|\buser\(\)->\w+\(\)$/),
      needs: 'input',
    },
    { name: /^find$/, when: NO_ROW, fits: isOnSession, needs: 'input' },
  ],
  ruby: [
    {
      name: /^find_by(_\w+)?$/,
      when: NO_ROW,
      fits: (call) => !!receiverOf(call) && call.name !== 'find_by_sql',
      needs: 'input',
    },
    { name: /^(first|last|take)$/, when: NO_ROW, fits: on(/\.where\(/, 0), needs: 'input' },
    { name: /^(find|detect)$/, when: NO_ITEM, fits: takesFunction, needs: 'request' },
    { name: /^match$/, when: NO_MATCH, fits: usesRegex, needs: 'input' },
  ],
  go: [
    { name: /^Find(String)?Submatch(Index)?$/, when: NO_MATCH, needs: 'input' },
    { name: /^Decode$/, when: 'the text has no PEM block', fits: on(/^pem$/) },
  ],
  c: [
    { name: /^getenv$/, when: NOT_SET, fits: mayBeUnset },
    { name: /^(fopen|fdopen|popen|opendir)$/, when: 'the file cannot be opened' },
    { name: /^(gethostbyname|get(pw|gr)(nam|[ug]id))$/, when: 'there is no such entry' },
    {
      name: /^(strr?chr|strstr|strpbrk|strtok(_r)?|memchr)$/,
      when: 'the text does not have what is looked for',
      needs: 'test',
    },
  ],
};

/** Methods that refine a query, and leave it a query for one record. */
const REFINES = /^(lean|populate|select|sort|session|exec)$/;

/** The call that looks, in a chain such as `findOne(…).lean()`. */
export function withoutRefinements(call: Node): Node {
  const query = isCall(call, REFINES) && isScript(call) ? receiverOf(call) : undefined;
  return query?.kind === 'call' && query.op !== 'new' ? withoutRefinements(query) : call;
}

export function lookUpOf(result: Node, isAwaited = result.parent?.kind === 'await'): LookUp | undefined {
  const call = withoutRefinements(result);
  const known = call.kind === 'call' ? LOOK_UPS[traitsOf(call).family] : undefined;
  return known?.find(
    ({ name, fits, isAsync }) => name.test(call.name ?? '') && (isAwaited || !isAsync) && fits?.(call) !== false,
  );
}

/** A variable of the environment or a header of a request, which is read as a property or an entry. */
export function optionalEntry(node: Node): string | undefined {
  const holder = dottedName(child(node, 'object')) ?? '';
  if (node.role === 'callee' || !/^(javascript|ruby)$/.test(traitsOf(node).family)) return undefined;
  if (holder === 'process.env' || holder === 'ENV') return /\bPATH\b/.test(codeOf(node)) ? undefined : NOT_SET;
  // A variable of that name holds a request that this code sends, or the answer to it.
  if (bindingOf(rootOf(node))?.definitions.some(({ value }) => value)) return undefined;
  // HTTP/1.1 requires a host.
  return /^(req|request)\.headers$/.test(holder) && !/host/i.test(codeOf(node)) ? NOT_SENT : undefined;
}

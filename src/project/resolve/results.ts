import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { resultsOf } from '../../semantic/functions.ts';
import { moduleLoadedBy } from '../../semantic/names.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { chooseOverloads } from '../arguments.ts';
import type { Site } from '../types.ts';
import { moduleNamed, wholeOf } from './imports.ts';
import {
  type Instance,
  LIBRARY_VALUE,
  type Meaning,
  type Resolver,
  UNKNOWN,
  commonMeaning,
  at,
  isOutside,
} from './meaning.ts';
import { isSuper } from './this.ts';
import { contentOf, writtenAt } from './written-types.ts';

const MOST_RESULTS = 8;
/** A container's methods that give what it holds. */
const RETURNS_CONTENT =
  /^(get|first|last|pop|poll|peek|take|shift|at|find|unwrap(_or\w*)?|expect|orElse\w*|getFirst|getOrNull|firstOrNull|(First|Single|Last)(OrDefault)?|lock|read|write|borrow(_mut)?)$/;
const RETURNS_SAME_TYPE =
  /^(clone|as_ref|as_mut|to_owned|dup|iter|iter_mut|into_iter|filter|stream|findFirst|Where|ToList|ConfigureAwait)$/;
/** These give an instance of the class that they are passed: a dependency container's look-ups, and relations. */
const PROVIDES =
  /^(inject|app|resolve|make|get|getBean|getInstance|Depends|Get(Required)?Service|Resolve|ForeignKey|OneToOneField)$/;
/** A model's inherited class methods that give one record. */
const FINDS = /^(find(_by\w*!?|OrFail|One|ById|ByPk)?|first(OrFail|OrCreate)?|last|create!?)$/;

/** The expression that names what a call constructs or runs: `User` in Ruby's `User.new`. */
export function calleeNode(call: Node): Node | undefined {
  const isRubyNew = call.op === 'new' && call.name === 'new';
  return call.kind !== 'call' ? call : (isRubyNew && receiverOf(call)) || child(call, 'callee');
}

export function resultOf(fn: Site, receiver: Instance | undefined, resolver: Resolver): Meaning {
  const type = child(fn.node, 'type');
  if (receiver && /^(this|Self|static)$/.test(type?.value ?? '')) return { kind: 'instance', site: receiver.site };
  const declared = type && resolver.typed(writtenAt(at(fn, type)));
  if (type && declared && declared.kind !== 'unknown') return { ...declared, declared: at(fn, type) };
  const results = resultsOf(fn.node).filter(({ kind }) => kind !== 'null');
  if (results.length > MOST_RESULTS || fn.node.modifiers.includes('generator')) return UNKNOWN;
  const result = resolver.once(results.length > 0 ? fn.node.children : fn.node, () =>
    commonMeaning(results.map((node) => resolver.evaluate(at(fn, node)))),
  );
  return { ...(result ?? UNKNOWN), variable: undefined };
}

function provided(site: Site, resolver: Resolver): Meaning | undefined {
  const [argument] = argumentsOf(site.node);
  const type = child(site.node, 'type');
  if (!argument) return type && resolver.typed(writtenAt(at(site, type)));
  // `User::class`, `User.class`.
  const token = (argument.name === 'class' && child(argument, 'object')) || argument;
  const cls = /^[A-Z]/.test(token.name ?? '') ? resolver.evaluate(at(site, token)) : undefined;
  return cls?.kind === 'class' ? { kind: 'instance', site: cls.site } : undefined;
}

/** What the language or a library makes of a call that is not the project's. */
function outsideResult(site: Site, resolver: Resolver): Meaning | undefined {
  const { node } = site;
  const name = node.name ?? '';
  const [object, [argument]] = [receiverOf(node), argumentsOf(node)];
  if (name === 'new' && argument?.kind === 'type') return resolver.typed(writtenAt(at(site, argument)));
  if (object?.name === 'Object' && argument && /^(freeze|seal|assign)$/.test(name))
    return resolver.evaluate(at(site, argument));
  const instance = PROVIDES.test(name) ? provided(site, resolver) : undefined;
  if (
    instance ||
    !object ||
    !(name === 'bind' || FINDS.test(name) || RETURNS_CONTENT.test(name) || RETURNS_SAME_TYPE.test(name))
  )
    return instance;
  const receiver = resolver.evaluate(at(site, object));
  if (receiver.kind === 'function') return name === 'bind' ? { ...receiver, variable: undefined } : undefined;
  if (receiver.kind === 'class') return FINDS.test(name) ? { kind: 'instance', site: receiver.site } : undefined;
  if (RETURNS_SAME_TYPE.test(name)) return { ...receiver, variable: undefined, origin: undefined };
  // Rust's `lock().unwrap()` has already given the content.
  if (receiver.kind === 'instance')
    return /^(unwrap|expect)$/.test(name) ? { ...receiver, variable: undefined } : undefined;
  return RETURNS_CONTENT.test(name) ? contentOf(receiver, resolver) : undefined;
}

export function callResult(site: Site, resolver: Resolver): Meaning {
  const { node } = site;
  const loaded = moduleLoadedBy(node);
  if (loaded !== undefined) return moduleNamed(loaded, site);
  const calleeAt = calleeNode(node);
  const callee = calleeAt ? wholeOf(resolver.evaluate(at(site, calleeAt)), resolver) : UNKNOWN;
  const { family } = traitsOf(node);
  // Python's `super()`.
  if (callee.kind === 'instance' && isSuper(node.name, node)) return callee;
  if (callee.kind === 'class')
    return { kind: 'instance', site: callee.site, exact: !traitsOf(node).selfNames.includes(calleeAt?.name ?? '') };
  if (callee.kind === 'function') {
    const [first] = chooseOverloads(node, callee.sites);
    if (first && node.op === 'new' && resultsOf(first.node).length === 0)
      return { kind: 'instance', site: first, exact: true };
    return first ? resolver.resultOf(first, callee.receiver) : UNKNOWN;
  }
  // An accessor that is not written out gives its field.
  if ((family === 'ruby' || family === 'java') && callee.variable && node.op !== 'new') return callee;
  if (callee.kind === 'instance' && node.op === 'new') return callee;
  const constructs = node.op === 'new' || (/^(python|kotlin)$/.test(family) && /^[A-Z][a-z]/.test(node.name ?? ''));
  return outsideResult(site, resolver) ?? (constructs && isOutside(callee) ? LIBRARY_VALUE : UNKNOWN);
}

import * as v from 'valibot';
import { operandsAt } from '../../../frameworks/operands.ts';
import type { Node } from '../../../languages/program.ts';
import { traitsOf } from '../../../languages/traits.ts';
import { type Module, moduleOf } from '../../../project/index.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { constantOf } from '../../../semantic/constants.ts';
import { originOf } from '../../../semantic/definitions.ts';
import { argumentsOf, holderOf, isCall, methodCalledOn } from '../../../semantic/expressions.ts';
import { child, excerpt } from '../../../syntax/nodes.ts';
import type { Match, SourceTool } from '../../tool.ts';
import { hasWord } from '../purpose.ts';
import { type Use, searchedIn, usesOf } from './uses.ts';
import { valuesOf } from './values.ts';

const Arguments = v.strictObject({ flag: v.picklist(['secure', 'httponly']) });
type Flag = v.InferOutput<typeof Arguments>['flag'];

const JVM = ['{Cookie,ResponseCookie.from}(0,1)'];
/** What makes a cookie whose flags are off by default. The operands are its name, value, options, and two flags. */
const COOKIES: Record<string, string[]> = {
  javascript: ['{res,response,reply}.{cookie,setCookie}(0,1,2)', 'cookie.serialize(0,1,2)'],
  python: ['*.{set_cookie,set_signed_cookie}(0|key,1|value)'],
  java: JVM,
  kotlin: JVM,
  csharp: ['Cookies.Append(0,1,2)', 'HttpCookie(0,1)'],
  go: ['http.Cookie()', 'gin.Context.SetCookie(0,1,options,5,6)'],
  php: ['{setcookie,setrawcookie}(0,1,2,5,6)'],
  rust: ['Cookie.{build,new}(0,1)'],
};

const CREDENTIAL = ['session', 'sessionid', 'sess', 'sid', 'auth', 'token', 'jwt', 'remember', 'login'];
/** Scripts have to read these. */
const FOR_SCRIPTS = ['csrf', 'xsrf', 'csrftoken', 'expiry', 'expires', 'redirect', 'return', 'next', 'is', 'has'];
const ABOUT_SIGNING_IN = ['method', 'provider', 'state', 'type', 'cb', 'callback', 'url', 'hint', 'error'];
const SENDS = /^(add_?(cookie)?|set_?cookie|append|(set_?)?header|cookie|serialize)$/i;

/** What is set on a cookie, by names such as `httponly` for `setHttpOnly` and `http_only`. */
class Settings extends Map<string, Node | undefined> {
  /** Code that is out of sight may set more. */
  isPartial = false;

  note(name: string | undefined, value: Node | undefined): void {
    this.set((name ?? '').toLowerCase().replace(/^(set|is)|_/g, ''), value);
  }

  /** From options, from a builder's chain, and from what is done with the variable that holds it. */
  read(made: Node): void {
    for (const part of made.kind === 'map' ? made.children : argumentsOf(made)) {
      if (part.kind === 'pair') this.note(part.name, child(part, 'value'));
      else if (part.kind === 'map') this.read(part);
      else if (part.op === '...' || part.op === '**') this.isPartial = true;
    }
    const whole = this.readChain(made.parent?.op === '&' ? made.parent : made);
    const mentions = bindingOf(holderOf(whole))?.references.filter(({ role }) => role !== 'target') ?? [];
    for (const use of [whole, ...mentions]) {
      const outer = use.parent?.op === '&' ? use.parent.parent : use.parent;
      if (use.role === 'object' && outer?.role === 'target') this.note(outer.name, child(outer.parent, 'value'));
      else if (use.role === 'object') this.readChain(use);
      else if (outer && /^(return|list|call)$/.test(outer.kind) && !sendsCookie(outer)) this.isPartial = true;
    }
  }

  private readChain(start: Node): Node {
    let last = start;
    for (let link = methodCalledOn(last); link; link = methodCalledOn(last)) {
      if (argumentsOf(link)[0]?.kind === 'function') this.isPartial = true;
      else if (argumentsOf(link).length > 0) this.note(link.name, argumentsOf(link)[0]);
      last = link;
    }
    return last;
  }
}

function sendsCookie(node: Node): boolean {
  // Go's `AddCookie` puts one in an outgoing request, where flags mean nothing.
  return isCall(node, SENDS) && node.name !== 'AddCookie';
}

function settingsOf({ node, pattern }: Use): Settings {
  const settings = new Settings();
  const [name, value, options, secure, httponly] = pattern.operands.map((selector) => operandsAt(node, selector)[0]);
  for (const [key, given] of Object.entries({ name, value, secure, httponly })) if (given) settings.set(key, given);
  settings.read(node);
  const origin = options && originOf(options);
  if (origin?.kind === 'map' || origin?.op === 'new') settings.read(origin);
  // In PHP the same place holds the options or the time of expiry.
  else if (origin && (traitsOf(node).family !== 'php' || (origin.kind === 'name' && argumentsOf(node).length === 3)))
    settings.isPartial = true;
  return settings;
}

function isDeleted(settings: Settings): boolean {
  const [value, age] = [constantOf(settings.get('value')), constantOf(settings.get('maxage'))];
  return value === '' || value === null || age === 0 || (!settings.has('value') && age === -1);
}

function judge(module: Module, use: Use, flag: Flag): Match[] {
  const settings = settingsOf(use);
  const [named, given] = [settings.get('name'), settings.get(flag)];
  const isOff = given ? /^(false|0)$/.test(valuesOf(module, given).join()) : !settings.isPartial;
  if (!named || !isOff || isDeleted(settings)) return [];
  const constant = constantOf(named);
  const cookie = typeof constant === 'string' ? constant : excerpt(module.program, named);
  const isCredential = hasWord(cookie, CREDENTIAL) && !hasWord(cookie, [...FOR_SCRIPTS, ...ABOUT_SIGNING_IN]);
  const captures = { cookie, state: given ? 'off' : 'unset', holds: isCredential ? 'credential' : 'unknown' };
  const cause = `${module.path} ${cookie}`;
  return [{ line: (given ?? use.node).line, captures, certainty: given ? 'proved' : 'likely', cause }];
}

export const cookieFlag: SourceTool<{ flag: Flag }> = {
  name: 'cookie-flag',
  description:
    'Finds cookies that lack the `flag`, `secure` or `httponly`. Captures `$cookie`, `$state` (`off` or `unset`) and `$holds` (`credential`, by its name, or `unknown`).',
  args: Arguments,
  find(source, { flag }) {
    const module = moduleOf(source);
    const makers = module && COOKIES[traitsOf(module.program.root).family];
    return makers ? usesOf(searchedIn(source), makers).flatMap((use) => judge(module, use, flag)) : [];
  },
};

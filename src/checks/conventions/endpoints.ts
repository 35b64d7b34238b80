import { memo } from '../../core/memo.ts';

import { handlerModel } from '../../frameworks/names.ts';
import { type Route, middlewareName, routeName, routesIn } from '../../frameworks/routes.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { classOf } from '../../semantic/bindings.ts';
import { argumentsOf, rootOf, withWrappers } from '../../semantic/expressions.ts';
import { functionsByName, functionsOf, parametersOf } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { isStatement, leaves } from '../../semantic/statements.ts';
import { child, children, enclosing, find, functionName, textOf, walk } from '../../syntax/nodes.ts';
import { codeOf, quote, wordOf, wordsOf } from '../match.ts';
import { isAccessControl, isUsuallyOpen, marksAsOpen } from './access.ts';

/** Middleware, a decorator, or a check in a handler's body. */
export interface Guard {
  name: string;
  node: Node;
  /** It decides who may use the route, by its name or by how it refuses. */
  controlsAccess: boolean;
  isInBody: boolean;
}

/** A route, or a handler whose route is declared in another file. */
export interface Endpoint {
  module: Module;
  route?: Route;
  name: string;
  line: number;
  /** Equal for the endpoints of one router or class. */
  group: string;
  /** Its function, if that is in the same file. */
  handler: Node | undefined;
  /** The names in its path, and its handler's parameters. */
  parameters: string[];
  guards: Guard[];
}

const REFUSAL = /\b40[13]\b|forbid|(un|not )authori[sz]ed|unauthenticated|denied/i;
const CHECKING_VERB = /^(check|requires?|ensure|assert|verify|validate|authori[sz]e|authenticate|must|deny|enforce)\b/;
const READS_INPUT = /\b(get|form|param|query|str|int|len|trim|exists|is ?file|is ?dir|equal\w*)\b/;
const CALLER =
  /^((get )?(current|logged( in)?|signed in|auth\w*) user( id)?|auth|session|principal|viewer|actor|claims)$/;
const REQUEST = /^(req|request|r|ctx|context|c|g|this|locals|state)$/;

/** It stands for whoever sent the request: `current_user`, `request.user`, `user()`. */
function isCaller(node: Node): boolean {
  if (!/^(name|member|call)$/.test(node.kind) || node.role === 'callee') return false;
  const words = wordsOf(node.name);
  const from = node.kind === 'call' ? child(node, 'argument') : child(node, 'object');
  const isOfRequest = node.kind !== 'name' && (!from || REQUEST.test(wordOf(from)));
  return CALLER.test(words) || (isOfRequest && /^(user|profile|account|tenant|team|project)( id)?$/.test(words));
}

/** Its body reads who sent the request. */
export const readsCaller = memo(
  (handler: Node): boolean =>
    !!find(
      child(handler, 'body'),
      (node) => isCaller(node) && ![node, node.parent, node.parent?.parent].some((it) => it?.role === 'target'),
    ),
);

export function middlewareGuard(node: Node): Guard {
  const name = middlewareName(node);
  const [definition] = node.kind === 'function' ? [node] : (functionsByName(node.program).get(name) ?? []);
  const controlsAccess =
    isAccessControl(name) || (!!definition && (REFUSAL.test(codeOf(definition)) || checksIn(definition).length > 0));
  return { name, node, controlsAccess, isInBody: false };
}

/** The part of a condition that decides on access, if its branch turns the request away for that reason. */
function accessTest(decision: Node): Node | undefined {
  const condition = child(decision, 'condition');
  const branches = [child(decision, 'then'), child(decision, 'else')].flatMap((branch) => branch ?? []);
  const refuses = branches.some((branch) => branch.endLine - branch.line < 8 && REFUSAL.test(codeOf(branch)));
  if (!condition || (!refuses && !branches.some(leaves))) return undefined;
  const named = find(condition, ({ kind, name = '' }) => /^(call|member)$/.test(kind) && isAccessControl(name));
  const takesIdentity = (node: Node): boolean =>
    node.kind === 'call' &&
    argumentsOf(node).length > 1 &&
    argumentsOf(node).some((it) => isCaller(it) || wordOf(it) === 'user');
  // A condition is shown as the guard's name, and a string in it may be a secret.
  const compared =
    find(condition, isCaller) && !find(condition, ({ kind }) => kind === 'string') ? condition : undefined;
  const called = find(condition, (node) => node.kind === 'call' && !READS_INPUT.test(wordsOf(node.name)));
  return named ?? find(condition, takesIdentity) ?? (refuses ? (called ?? compared) : undefined);
}

/** `requireUser(request)`, or `authorize(note)` as a statement: with a result, that may be making a token. */
function isCheckingCall(node: Node): boolean {
  if (node.kind !== 'call' && node.kind !== 'name') return false;
  const words = wordsOf(node.name);
  const isCheck = CHECKING_VERB.test(words) && isAccessControl(words);
  return isCheck && (isStatement(withWrappers(node)) || (node.kind === 'call' && words.includes(' ')));
}

/** The checks of access that a function makes itself. */
export const checksIn = memo((definition: Node): Guard[] => {
  const checks: Node[] = [];
  walk(definition, (node) => {
    const test = node.kind === 'if' ? accessTest(node) : isCheckingCall(node) ? node : undefined;
    if (test) checks.push(test);
    return node.kind !== 'annotation';
  });
  return checks.map((node) => ({
    name: node.name ?? quote(node),
    node,
    controlsAccess: true,
    isInBody: true,
  }));
});

function parameterNames(handler: Node | undefined, path = ''): string[] {
  const inPath = [...path.matchAll(/(?:[{[]|[<:](?:\w+:)?)(\w+)/g)].map(([, name = '']) => name);
  return [...new Set([...inPath, ...(handler ? parametersOf(handler).flatMap(({ name }) => name ?? []) : [])])];
}

function groupOf(declaration: Node): string {
  const call = declaration.kind === 'annotation' ? declaration.children[0] : declaration;
  const router = call?.kind === 'call' && child(child(call, 'callee'), 'object');
  return `${enclosing(declaration, 'class')?.start} ${router ? keyOf(rootOf(router)) : ''}`;
}

function routeEndpoint(route: Route): Endpoint {
  const [handler] = functionsOf(route.handler);
  return {
    module: route.module,
    route,
    name: routeName(route),
    line: route.line,
    group: groupOf(route.node),
    handler,
    parameters: parameterNames(handler, route.path),
    guards: [
      ...route.middleware.map(middlewareGuard),
      ...(!handler ? [] : route.node.kind === 'call' ? guardsOfHandler(handler) : checksIn(handler)),
    ],
  };
}

function guardsOfHandler(handler: Node): Guard[] {
  return [...children(handler, 'annotation').map(middlewareGuard), ...checksIn(handler)];
}

/** A Django view, a Go handler or a controller's action. */
function isHandler(definition: Node): boolean {
  const name = functionName(definition);
  if (!name || name.startsWith('_') || !child(definition, 'body') || enclosing(definition, 'function')) return false;
  if (definition.program.language === 'go') {
    const types = parametersOf(definition).map((parameter) => child(parameter, 'type')?.value);
    return /^(http\.ResponseWriter,\*http\.Request|\*?(gin|echo|fiber)\.(Context|Ctx))$/.test(types.join());
  }
  if (definition.program.language === 'php')
    return definition.modifiers.includes('public') && !!classOf(definition)?.name?.endsWith('Controller');
  const names = parametersOf(definition).map((parameter) => parameter.name);
  // A function that takes `next` is middleware.
  return /^req/.test(names[0] ?? '') && !names.includes('next') && !!handlerModel(definition)?.signature;
}

export const endpointsIn = memo((module: Module): Endpoint[] => {
  const routed = routesIn(module).map(routeEndpoint);
  const taken = new Set(routed.map(({ handler }) => handler));
  const handlers = module.program.all('function').filter((node) => !taken.has(node) && isHandler(node));
  return [
    ...routed,
    ...handlers.map((handler) => ({
      module,
      name: functionName(handler) ?? '',
      line: handler.line,
      group: `handlers ${classOf(handler)?.start}`,
      handler,
      parameters: parameterNames(handler),
      guards: guardsOfHandler(handler),
    })),
  ].sort((a, b) => a.line - b.line);
});

export function has({ guards }: Endpoint, name: string): boolean {
  return guards.some((guard) => guard.name === name);
}

/** A marker or the comment above it says that it is open, or a filter of its class names it as an exception. */
const isDeclaredOpen = memo(({ module, line, handler, guards }: Endpoint): boolean => {
  const comments = module.program.comments.filter(({ endLine }) => endLine >= line - 2 && endLine <= line);
  const filters = child(handler && classOf(handler), 'body')?.children.filter(({ kind }) => kind === 'call') ?? [];
  const exceptions = filters
    .map(codeOf)
    .flatMap((code) => /(?:^skip_|except:|:except\b).*/s.exec(code)?.[0].split(/\W+/) ?? []);
  const notes = [...guards.map(({ name }) => name), ...comments.map((comment) => textOf(module.program, comment))];
  return exceptions.includes(handler?.name ?? '#') || notes.some(marksAsOpen);
});

/** It is meant to be open, or at least to do without this guard. */
export function isOpen(endpoint: Endpoint, guard?: string): boolean {
  const { name, handler, route } = endpoint;
  return isUsuallyOpen(`${name} ${(handler ?? route?.handler)?.name ?? ''}`, guard) || isDeclaredOpen(endpoint);
}

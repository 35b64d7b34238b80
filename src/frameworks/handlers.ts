import type { Node } from '../languages/program.ts';
import { bindingOf, classOf } from '../semantic/bindings.ts';
import { argumentsOf, isCall, methodCalledOn } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { baseTypes } from '../semantic/types.ts';
import { child, children, enclosing, functionName, receiverOf } from '../syntax/nodes.ts';
import { SOURCES } from './kinds.ts';
import { isUsed, modelsOf } from './models.ts';
import { meetsConditions } from './operands.ts';
import type { Name } from './patterns.ts';
import type { RouteModel } from './schema.ts';

/** Names depend on handlers, and handlers on the router's name, so the caller supplies the function. */
type NamesOf = (node: Node | undefined) => readonly Name[];

/** The call, annotation or function that makes something a handler. */
export interface Registration {
  model: RouteModel;
  node: Node;
}

/** Wrappers, lists and option objects between a handler and the call that takes it. */
const MAX_WRAPPERS = 3;
const MAX_LINKS = 100;
const CHAINED = /^(get|post|put|patch|delete|all|use|basePath)$/;

function isWithin(node: Node, names: string[] | undefined): boolean {
  if (!names) return true;
  const block = enclosing(node, 'function');
  if (!block) return false;
  const owner = block.role === 'argument' ? block.parent?.name : child(child(block, 'object'), 'type')?.value;
  return names.includes(owner ?? '') || isWithin(block, names);
}

/** In `app.use(log).get('/a', show).post('/b', save)`, `post` is a method of `app`. */
function calleeNames(call: Node, namesOf: NamesOf): readonly Name[] {
  let router = receiverOf(call);
  for (let links = 0; router && isCall(router, CHAINED) && links < MAX_LINKS; links++) router = receiverOf(router);
  if (router === receiverOf(call)) return namesOf(child(call, 'callee'));
  return namesOf(router).map(({ path, guess }) => ({ path: `${path}.${call.name}`, guess }));
}

export function routeCallAt(call: Node, namesOf: NamesOf): Registration | undefined {
  const models = modelsOf(call.program.language);
  if (!models.table('routeCalls').mayMatch(call.name ?? '')) return undefined;
  const hit = models
    .match('routeCalls', calleeNames(call, namesOf), call.program)
    .find(({ pattern, tag }) => meetsConditions(call, pattern) && isWithin(call, tag.meaning.within));
  return hit && { model: hit.tag.meaning, node: call };
}

/** The call in `notes.show.bind(notes)`, or else the mention itself. */
function withBind(mention: Node): Node {
  const call = methodCalledOn(mention);
  return call?.name === 'bind' ? call : mention;
}

/** The route call that this function, or this mention of one, is given to. */
export function registrationAround(handler: Node, namesOf: NamesOf): Registration | undefined {
  let inner = withBind(handler);
  for (let steps = 0; steps <= MAX_WRAPPERS && inner.parent; steps++, inner = inner.parent) {
    const outer = inner.parent;
    const found = inner.role === 'argument' && outer.kind === 'call' && routeCallAt(outer, namesOf);
    if (found) return found;
    // `items.map(callback)` is no wrapper.
    const wraps = outer.kind === 'call' && inner.role === 'argument' && argumentsOf(outer).length === 1;
    if (!wraps && !/^(list|map|pair)$/.test(outer.kind)) return undefined;
  }
  return undefined;
}

export function annotationRoutes(definition: Node, namesOf: NamesOf): Registration[] {
  const { program } = definition;
  return children(definition, 'annotation').flatMap((node) => {
    const [hit] = modelsOf(program.language).match('routeAnnotations', namesOf(node), program);
    return hit ? { model: hit.tag.meaning, node } : [];
  });
}

/** The calls around a function in `const GET = withAuth(async () => {})`, outermost first. */
export function wrappersOf(definition: Node): Node[] {
  const calls: Node[] = [];
  for (let inner = definition; inner.role === 'argument' && inner.parent?.kind === 'call'; inner = inner.parent)
    calls.unshift(inner.parent);
  return calls;
}

/** A function's name, or that of the exported constant that holds it in its wrappers. */
export function handlerName(definition: Node): string | undefined {
  const [outermost] = wrappersOf(definition);
  const holder = outermost?.parent;
  return holder?.modifiers.includes('export') ? child(holder, 'target')?.name : functionName(definition);
}

/** Ruby has no modifiers: a method is public until a line says `private` or `protected`. */
function isPublic({ program, modifiers, parent, name, start }: Node): boolean {
  if (program.language !== 'ruby') return modifiers.includes('public');
  const hides = (node: Node): boolean => node.kind === 'name' && /^(private|protected)$/.test(node.name ?? '');
  return !!name && parent?.kind === 'block' && !parent.children.some((node) => node.start < start && hides(node));
}

/** A handler by its class or by its name. */
export function conventionalRoute(definition: Node): Registration | undefined {
  const { program, modifiers } = definition;
  const models = modelsOf(program.language);
  const isAction = isPublic(definition) && !modifiers.includes('constructor') && !modifiers.includes('static');
  const owner = isAction ? classOf(definition) : undefined;
  const bases = (owner ? baseTypes(owner) : []).map(({ qualified }) => ({ path: qualified, guess: false }));
  const [hit] = [
    ...models.match('routeBases', bases, program),
    ...models.match('routeNames', [{ path: handlerName(definition) ?? '', guess: false }], program),
  ];
  return hit && { model: hit.tag.meaning, node: definition };
}

function bySignature(definition: Node): RouteModel | undefined {
  const names = parametersOf(definition).map(({ name }) => name);
  const { program } = definition;
  for (const framework of modelsOf(program.language).frameworks) {
    const fits = ({ signature }: RouteModel): boolean => !!signature?.every((name, index) => name === names[index]);
    const model = framework.routes?.find(fits);
    if (model && isUsed(framework, program)) return model;
  }
  return undefined;
}

function byDirective(definition: Node): RouteModel | undefined {
  const { program, modifiers, parent } = definition;
  const isExported = [...modifiers, ...(parent?.modifiers ?? [])].includes('export');
  const starts = [child(definition, 'body'), isExported ? program.root : undefined].map((it) => it?.children[0]);
  const said = starts.find((start) => start?.kind === 'string')?.value;
  if (!said) return undefined;
  return modelsOf(program.language)
    .frameworks.flatMap(({ routes = [] }) => routes)
    .find(({ directive }) => directive === said);
}

/** How a framework calls this function, as far as its own file tells. */
export function handlerModelOf(definition: Node, namesOf: NamesOf): RouteModel | undefined {
  const holder = definition.parent?.kind === 'assign' ? child(definition.parent, 'target') : definition;
  const mentions = bindingOf(holder)?.references.filter((mention) => withBind(mention).role === 'argument') ?? [];
  const registration =
    annotationRoutes(definition, namesOf)[0] ??
    [definition, ...mentions].map((mention) => registrationAround(mention, namesOf)).find(Boolean) ??
    conventionalRoute(definition);
  const signed = bySignature(definition);
  // Routers look alike, so a signature tells better which framework it is.
  const passesInput = registration?.model.parameters?.some((role) => role in SOURCES);
  return (passesInput ? undefined : signed) ?? registration?.model ?? byDirective(definition);
}

/** The type, or the kind of source, that a framework passes in this parameter. */
export function roleOf(parameter: Node, model: RouteModel | undefined): string | undefined {
  const roles = model?.parameters ?? [];
  const position = parameter.parent ? parametersOf(parameter.parent).indexOf(parameter) : -1;
  const role = roles.at(-1) === '...' ? roles[Math.min(position, roles.length - 2)] : roles[position];
  return role === '_' ? undefined : role;
}

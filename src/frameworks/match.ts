import type { Node } from '../languages/program.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { parametersOf } from '../semantic/functions.ts';
import { type Type, declaredType } from '../semantic/types.ts';
import { child, children, textOf } from '../syntax/nodes.ts';
import { roleOf } from './handlers.ts';
import { SOURCES, type SourceKind } from './kinds.ts';
import { type Meanings, type Models, type Row, type TableName, modelsOf } from './models.ts';
import { callable, extended, handlerModel, namesOf } from './names.ts';
import { meetsConditions } from './operands.ts';
import type { Hit, Name } from './patterns.ts';

export type Found<Table extends TableName> = Hit<Row<Meanings[Table]>>;

const PART_OF_REPLY = /(^(requests|httpx)\..*|\.request)\(\)\.\w+$/;
const CAPTURE = /\((?:\?P<(\w+)>|(?!\?))([^()]*)\)/g;

/** The tag gets the text and the values apart, so it can escape them. */
export function isTaggedTemplate(call: Node): boolean {
  const template = child(call, 'argument');
  return template?.syntax === 'template_string' && template.end === call.end;
}

/** The expression that a pattern names, in a call, an assignment or a read. */
export function subjectOf(node: Node): Node | undefined {
  return node.kind === 'call' ? child(node, 'callee') : node.kind === 'assign' ? child(node, 'target') : node;
}

/** The names of what is called, assigned to, read, or used as a key. */
export function namesAt(node: Node): readonly Name[] {
  if (node.kind === 'pair') return [{ path: node.name ?? '', guess: false }];
  const subject = subjectOf(node);
  if (node.kind === 'assign' && subject?.kind === 'name')
    return bindingOf(subject)?.kind === 'variable' ? [] : [{ path: subject.name ?? '', guess: false }];
  return callable(namesOf(subject));
}

/** What Python's HTTP clients give back is read like a request: `requests.request(…).json()`, or `req.json()`. */
function readsReply({ program }: Node, names: readonly Name[]): boolean {
  return program.language === 'python' && names.some(({ path }) => PART_OF_REPLY.test(path));
}

/** The rows of a table that name this call, assignment, key or read, the best first. */
export function matchesAt<Table extends TableName>(
  table: Table,
  node: Node,
  models: Models = modelsOf(node.program.language),
  names: readonly Name[] = namesAt(node),
): Found<Table>[] {
  const use = node.kind === 'pair' ? 'key' : node.kind === 'call' || node.kind === 'assign' ? node.kind : 'read';
  return models
    .match(table, names, node.program)
    .filter(({ pattern }) => pattern.use === use || (pattern.use === 'read' && use === 'call'))
    .filter(({ pattern }) => meetsConditions(node, pattern))
    .filter(({ tag }) => tag.meaning !== 'request' || models.isAddition(tag.framework) || !readsReply(node, names));
}

/** The source of which an index or a member reads one part, whatever its name. */
export function sourceOfPart(part: Node, models: Models): Found<'sources'> | undefined {
  const names = namesOf(child(part, 'object'));
  return models.match('sources', names, part.program).find(({ pattern }) => pattern.use === part.kind);
}

/** The source of which a loop takes each part. */
export function sourceOfItems(collection: Node, models: Models): Found<'sources'> | undefined {
  return models
    .match('sources', namesOf(collection), collection.program)
    .find(({ pattern }) => pattern.use === 'index');
}

/** The source among the properties that a path picks from a value with these names, and the rest of the path. */
export function sourceAlong(
  names: readonly Name[],
  path: readonly string[],
  at: Node,
  models: Models,
): { hit: Found<'sources'>; rest: string[]; property: string } | undefined {
  let outer = names;
  for (const [index, property] of path.entries()) {
    outer = extended(outer, property === '*' ? '[]' : `.${property}`);
    const hit = models.match('sources', outer, at.program).find(({ pattern }) => pattern.use === 'read');
    if (hit && property !== '*') return { hit, property, rest: path.slice(index + 1) };
  }
  return undefined;
}

export function nameOfType(type: Type | undefined): Name[] {
  return type ? [{ path: type.qualified, guess: false }] : [];
}

/** The kind of untrusted data that a framework passes in this parameter. */
export function parameterSource(parameter: Node): SourceKind | undefined {
  const { program, parent } = parameter;
  const role = roleOf(parameter, handlerModel(parent));
  const marks = children(parameter, 'annotation').flatMap((annotation) => namesOf(annotation));
  if (!role && marks.length === 0 && !child(parameter, 'type')) return undefined;
  // Python marks a parameter by its default value, or inside `Annotated[…]`.
  const inType = [...(child(parameter, 'type')?.value ?? '').matchAll(/(\w+)\(/g)].map(([, path = '']) => path);
  const names = [
    ...marks,
    ...nameOfType(declaredType(parameter)),
    ...namesOf(child(child(parameter, 'value'), 'callee')),
    ...inType.map((path) => ({ path, guess: false })),
  ];
  const said = modelsOf(program.language)
    .match('parameters', names, program)
    .map(({ tag }) => tag.meaning);
  if (said.includes('request')) return 'request';
  if (placeInOwnPath(parameter) === 'converted' || isPassedByDecorator(parameter)) return undefined;
  const isContext = /^\$?(req|request|cls)$/.test(parameter.name ?? '') && !child(parameter, 'type');
  return role && role in SOURCES && !said.includes('trusted') && !isContext ? (role as SourceKind) : undefined;
}

/** The signed-in user, whom a decorator puts before the values of the path. */
function isPassedByDecorator(parameter: Node): boolean {
  const { parent, program } = parameter;
  if (!handlerModel(parent)?.path_only || parametersOf(parent as Node)[0] !== parameter) return false;
  const [, ...others] = children(parent, 'annotation').map((annotation) => textOf(program, annotation));
  const authenticates = others.some((text) => /auth|token|login|jwt/i.test(text.replace(/\([^]*/, '')));
  return authenticates && !program.text.includes(`${parameter.name}>`);
}

type Place = 'converted' | 'segment' | 'rest';

/** In a path that is a regular expression, by the group of the parameter's name or position. */
function placeInPattern(path: string, parameter: Node): Place | undefined {
  const groups = [...path.matchAll(CAPTURE)];
  const position = parametersOf(parameter.parent ?? parameter).indexOf(parameter);
  const [, , group = ''] = groups.find(([, name], at) => (name ? name === parameter.name : at === position)) ?? [];
  if (/^\.[*+]\??$/.test(group)) return 'rest';
  if (/^\[\^\/\][*+]$/.test(group)) return 'segment';
  return /^(\\[dw]|\[(\\[dw]|[\w-])+\]|[\w|+*?{},-])+$/.test(group) ? 'converted' : undefined;
}

/**
 * How a route's path gives a Python handler this parameter: `converted` to a number or the like, as one `segment`, which
 * never holds a slash, or as the `rest`.
 */
export function placeInPath(path: string, parameter: Node): Place | undefined {
  const { name = '', program } = parameter;
  const holds = (...forms: string[]): boolean => forms.some((form) => path.includes(form.replace('_', () => name)));
  if (program.language !== 'python') return undefined;
  if (holds('<int:_>', '<float:_>', '<uuid:_>', '<slug:_>')) return 'converted';
  if (holds('{_}', '<_>', '<string:_>', '<str:_>') && !holds('(?P<_>')) return 'segment';
  if (holds('<path:_>', '{_:path}')) return 'rest';
  const convertsAll = path.includes('<') && !/<(?!(int|float|uuid|slug):)/.test(path);
  if (name === 'kwargs' && convertsAll) return 'converted';
  // A decorator's text has brackets of its own.
  return path.includes('@') ? undefined : placeInPattern(path, parameter);
}

/** The same, by the routes that its own file declares. */
export function placeInOwnPath(parameter: Node): Place | undefined {
  const routes = children(parameter.parent, 'annotation').map((route) => textOf(route.program, route));
  const mentions = bindingOf(parameter.parent)?.references.filter(({ role }) => role === 'argument') ?? [];
  const paths = mentions.map(({ parent }) => child(parent, 'argument')?.value);
  return placeInPath([...routes, ...paths].join(), parameter);
}

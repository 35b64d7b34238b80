import { memo } from '../core/memo.ts';
import { child, children } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import { PatternSet } from './patterns.ts';
import type { Binding, Scopes } from './scopes.ts';
import type { Library } from './vocabulary.ts';

const LOADERS = /^(require|import|__import__|import_module)$/;
/** These give back something that works like their argument. */
const WRAPPERS = /^(promisify(All)?|denodeify|pify|thunkify|_interopRequire\w+|__import(Star|Default))$/;
const UNKNOWN = ['_'];
const MAX_PATHS = 3;
const MAX_LENGTH = 200;
const MAX_ALIASES = 40;

const routersOf = memo((library: Library) => new PatternSet().add(library.routers ?? [], undefined));

/** The dotted paths that an expression goes by: as written, through imports and aliases, and by declared type. */
export class Paths {
  private readonly known = new Map<Node, readonly string[]>();
  private readonly routers: PatternSet;
  private aliases = 0;

  constructor(
    private readonly scopes: Scopes,
    library: Library,
  ) {
    this.routers = routersOf(library);
  }

  of(node: Node | undefined): readonly string[] {
    if (!node) return UNKNOWN;
    let paths = this.known.get(node);
    if (!paths) {
      // Marked first, because `a = a.next` defines a name by itself.
      this.known.set(node, UNKNOWN);
      paths = this.resolve(node).slice(0, MAX_PATHS);
      this.known.set(node, paths);
    }
    return paths;
  }

  /** The function that a call runs. In `Function(code)(a)` the outer call runs the result, which has no name. */
  calledBy(call: Node): readonly string[] {
    const callee = child(call, 'callee');
    const runsResult = callee?.kind === 'call' && !LOADERS.test(callee.name ?? '') && !WRAPPERS.test(callee.name ?? '');
    return runsResult ? UNKNOWN : this.of(callee);
  }

  private resolve(node: Node): readonly string[] {
    const [first] = node.kind === 'call' ? children(node, 'argument') : [];
    switch (node.kind) {
      case 'name': {
        const binding = this.scopes.bindingOf(node);
        // A local name gets a prefix, so that it is not taken for the global of that name.
        return binding ? [...this.defined(binding, node), `_.${node.name}`] : [node.name ?? '_'];
      }
      case 'member': {
        const object = child(node, 'object');
        const field = this.scopes.isThis(object) ? this.scopes.fieldOf(node) : undefined;
        const written = this.of(object).map((path) => `${path.slice(-MAX_LENGTH)}.${node.name}`);
        return field ? [...this.defined(field, node), ...written] : written;
      }
      case 'index': {
        const key = child(node, 'key');
        return this.of(child(node, 'object')).map(
          (path) => `${path.slice(-MAX_LENGTH)}.${key?.kind === 'string' ? key.value : '_'}`,
        );
      }
      case 'call':
        if (LOADERS.test(node.name ?? '') && first?.value) return [moduleName(first.value)];
        if (node.name === 'bind') return this.of(child(child(node, 'callee'), 'object'));
        return this.of(first && WRAPPERS.test(node.name ?? '') ? first : child(node, 'callee'));
      case 'cast':
        return [...typeName(child(node, 'type')?.value), ...this.of(child(node, 'value'))];
      case 'await':
      case 'unary':
        return this.of(child(node, 'value'));
      default:
        return UNKNOWN;
    }
  }

  private defined(binding: Binding, use: Node): string[] {
    const definitions = this.scopes.definitionsOf(use, binding);
    const type = (
      definitions.findLast((it) => it.type && it.node.start <= use.start) ?? definitions.find((it) => it.type)
    )?.type;
    const latest =
      definitions.findLast((it) => it.value && it.node.end <= use.start) ??
      definitions.find((it) => it.value) ??
      definitions[0];
    const { node, value, fields = [] } = latest ?? {};
    if (node?.kind === 'import') return [moduleName(node.value ?? '')];
    const parameter = definitions[0]?.node.kind === 'parameter' ? definitions[0] : undefined;
    const handed = parameter && this.handlerRole(parameter.node);
    if (handed) return [[handed, ...parameter.fields].join('.')];
    if (!value || this.aliases >= MAX_ALIASES) return typeName(type);
    this.aliases++;
    const aliased = this.of(value).flatMap((path) => (path === '_' ? [] : [[path, ...fields].join('.')]));
    this.aliases--;
    return [...typeName(type), ...aliased].slice(0, MAX_PATHS - 1);
  }

  /** What a router or the browser passes in this place, whatever the handler calls it. */
  private handlerRole(parameter: Node): string | undefined {
    const handler = parameter.parent;
    const router = handler?.role === 'argument' ? handler.parent : undefined;
    if (router?.name === 'addEventListener' && child(router, 'argument')?.value === 'message') return 'event';
    if (!router || !this.routers.has(this.of(router))) return undefined;
    const parameters = children(handler, 'parameter');
    if (/^(e|err|error|_)$/.test(parameters[0]?.name ?? '')) return undefined;
    return ['req', 'res'][parameters.indexOf(parameter)];
  }
}

function moduleName(specifier: string): string {
  return specifier.replace(/^node:/, '').replace(/\.(js|default)$/, '');
}

function typeName(written: string | undefined): string[] {
  const name = /[\w.]+/.exec(written ?? '')?.[0];
  return name && !/^(var|auto|any|object)$/i.test(name) ? [`_.${name}`] : [];
}

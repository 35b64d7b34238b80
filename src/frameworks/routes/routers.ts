import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { type Binding, assignmentsOf, bindingOf } from '../../semantic/bindings.ts';
import { argumentsOf, holderOf, methodCalledOn, unwrap } from '../../semantic/expressions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { child, contains, enclosing, receiverOf } from '../../syntax/nodes.ts';
import type { RouteModel } from '../schema.ts';
import { itemsOf, joinPaths, middlewareOptions, optionsIn, pathIn, positionalIn, textIn } from './arguments.ts';

/** What a router, a group or a mount adds to the routes under it. */
export interface Layer {
  prefix?: string;
  middleware: Node[];
  /** The middleware runs only for paths that start with this. */
  under?: string;
}

const MAX_DEPTH = 12;

function isOneOf(words: string[] | undefined, node: Node): boolean {
  return !!words?.includes(node.name ?? '');
}

/** The layer that a call of `group`, `use` or `wrap` makes. `inner` is the block or router that it is given. */
function layerOf(call: Node, model: RouteModel, inner?: Node): Layer {
  const given = argumentsOf(call).filter((argument) => !inner || !contains(argument, inner));
  const values = positionalIn(given).flatMap(itemsOf);
  const middleware = [...values.filter((value) => textIn(value) === undefined), ...middlewareOptions(given)];
  const isGroup = isOneOf(model.group, call);
  if (isGroup && (inner || !isOneOf(model.use, call))) {
    // A constructor's first argument is a name.
    const isConstructor = call.program.language === 'python' && /^[A-Z]/.test(call.name ?? '');
    if (!isConstructor) return { prefix: pathIn(given), middleware };
    return { prefix: textIn(optionsIn(given, /prefix$/)[0]), middleware: middlewareOptions(given) };
  }
  if (inner || given.length === 0) return { middleware: [call] };
  const path = pathIn(given);
  if (path && /^[/*]/.test(path)) return { middleware, under: path.replace(/\/?\*.*/, '') };
  return { middleware: middleware.length > 0 ? middleware : values };
}

/** The calls of a chain, from its first to this one. */
export function callsUpTo(last: Node): Node[] {
  const calls: Node[] = [];
  for (let call: Node | undefined = last; call?.kind === 'call'; call = receiverOf(call)) calls.push(call);
  return calls.reverse();
}

/** The calls that are chained after this one, nearest first. */
export function callsAfter(call: Node): Node[] {
  const calls: Node[] = [];
  for (let next = methodCalledOn(call); next; next = methodCalledOn(next)) calls.push(next);
  return calls;
}

/** By router, the calls of its methods. */
const callsOnRouters = memo((program: Program) =>
  groupBy(
    program.all('call').filter((call) => /^(name|member)$/.test(receiverOf(call)?.kind ?? '')),
    (call) => keyOf(receiverOf(call)),
  ),
);

/** Finds the layers around the routes of one framework in one file, outermost first. */
export class Routers {
  private readonly open = new Set<Node>();
  private readonly found = new Map<Node, Layer[]>();
  private readonly uses = new Map<string, Node[]>();

  constructor(private readonly model: RouteModel) {}

  layersOf(route: Node): Layer[] {
    // The chain that declares routes may itself be the router that is mounted.
    const holder = this.model.wrap && bindingOf(holderOf(callsAfter(route).at(-1) ?? route));
    return [...this.mounting(holder), ...this.around(route), ...this.wrapping(route)];
  }

  /** Those of a call that declares a route or a group: from its router, or else from the block that it is in. */
  around(call: Node): Layer[] {
    const known = this.found.get(call);
    if (known) return known;
    if (this.open.has(call) || this.open.size > MAX_DEPTH) return [];
    this.open.add(call);
    const router = receiverOf(call);
    const layers = router ? this.ofRouter(unwrap(router), call) : this.ofBlock(call);
    this.open.delete(call);
    this.found.set(call, layers);
    return layers;
  }

  /** What the calls that are chained after a route or a group add. */
  private wrapping(call: Node): Layer[] {
    if (!this.model.wrap) return [];
    const wraps = callsAfter(call).filter((next) => isOneOf(this.model.wrap, next));
    return wraps.reverse().map((wrap) => layerOf(wrap, this.model));
  }

  private isLayer(call: Node): boolean {
    return isOneOf(this.model.group, call) || isOneOf(this.model.use, call);
  }

  private through(call: Node, inner: Node): Layer[] {
    return [...this.around(call), ...this.wrapping(call), layerOf(call, this.model, inner)];
  }

  private ofBlock(node: Node): Layer[] {
    for (let inner = node; inner.parent; inner = inner.parent)
      if (inner.role === 'argument' && inner.parent.kind === 'call' && this.isLayer(inner.parent))
        return this.through(inner.parent, inner);
    return [];
  }

  private ofRouter(router: Node, call: Node): Layer[] {
    if (router.kind === 'call') {
      const chain = callsUpTo(router);
      const links = chain.filter((link) => this.isLayer(link) && !this.mountsRouter(link));
      return [...this.around(chain[0] ?? router), ...links.map((link) => layerOf(link, this.model))];
    }
    const binding = bindingOf(router);
    const value = binding && assignmentsOf(binding).findLast(({ node }) => node.start < call.start)?.value;
    const made = value ? this.ofRouter(unwrap(value), value) : this.ofBlock(call);
    return [...this.mounting(binding), ...made, ...this.usedBy(router, call)];
  }

  /** In a chain, `.nest('/a', other)` gives no prefix to the routes that follow it. */
  private mountsRouter(call: Node): boolean {
    return (
      !isOneOf(this.model.use, call) && /^(nest|merge|route)$/.test(call.name ?? '') && argumentsOf(call).length > 1
    );
  }

  /** Those of the call that gives a router to another. None if that happens twice, since its routes have two paths. */
  private mounting(router: Binding | undefined): Layer[] {
    const [mount, second] = (router?.references ?? []).filter(
      ({ role, parent }) => role === 'argument' && parent?.kind === 'call' && isOneOf(this.model.group, parent),
    );
    return mount?.parent && !second ? this.through(mount.parent, mount) : [];
  }

  private usedBy(router: Node, call: Node): Layer[] {
    const key = keyOf(router);
    const uses =
      this.uses.get(key) ?? (callsOnRouters(call.program).get(key) ?? []).filter((use) => isOneOf(this.model.use, use));
    this.uses.set(key, uses);
    const earlier = uses.filter(
      (use) => use.end <= call.start && !methodCalledOn(use) && contains(enclosing(use, 'function') ?? call, call),
    );
    const hooks = this.model.annotation
      ? call.program
          .all('annotation')
          .filter((hook) => isOneOf(this.model.use, hook) && keyOf(child(hook.children[0], 'object')) === key)
      : [];
    return [
      ...earlier.map((use) => layerOf(use, this.model)),
      ...hooks.map(({ parent }) => ({ middleware: parent ? [parent] : [] })),
    ];
  }
}

/** The full path of a route under these layers, and the middleware of theirs that runs for it. */
export function applyLayers(layers: Layer[], path: string | undefined): { path?: string; middleware: Node[] } {
  const prefixes = layers.map(({ prefix }) => prefix);
  const applies = ({ under }: Layer, at: number): boolean => {
    const rest = `${joinPaths([...prefixes.slice(at), path]) ?? ''}/`;
    return !under || rest.startsWith(under.endsWith('/') ? under : `${under}/`);
  };
  return {
    path: joinPaths([...prefixes, path]),
    middleware: layers.filter(applies).flatMap(({ middleware }) => middleware),
  };
}

import type { Node } from '../../languages/program.ts';
import { type Site, referencesOf } from '../../project/index.ts';
import { classOf } from '../../semantic/bindings.ts';
import { argumentsOf, methodCalledOn } from '../../semantic/expressions.ts';
import { children } from '../../syntax/nodes.ts';
import { libraryBases } from '../declarations.ts';
import { nameOfType } from '../match.ts';
import { modelsOf } from '../models.ts';
import { annotationArguments } from '../operands.ts';
import { methodNamed, pathIn, positionalIn, textIn } from './arguments.ts';
import type { Route } from './declarations.ts';

/** The path in `path('a', Notes.as_view())`, `add_resource(Notes, '/a')` and `('/a', Notes)`. */
function pathBeside(mention: Node): string | undefined {
  const given = methodCalledOn(mention) ?? mention;
  const holder = given.parent?.kind === 'pair' ? given.parent.parent : given.parent;
  const items = holder?.kind === 'list' ? holder.children : positionalIn(argumentsOf(holder));
  return items.map(textIn).find(Boolean);
}

function pathOfClass(view: Site): string | undefined {
  const marks = children(view.node, 'annotation').filter(({ name }) => name === 'route');
  const own = marks.map((mark) => pathIn(annotationArguments(mark))).find(Boolean);
  return (
    own ??
    referencesOf(view, { skipsTests: true })
      .items.map(({ node }) => pathBeside(node))
      .find(Boolean)
  );
}

/** The route of a method such as `get`, in a class that a framework calls by the request's method. */
export function viewRoutes({ module, node }: Site): Route[] {
  const { program, line } = node;
  const method = methodNamed(node.name);
  const owner = method && node.parent?.parent === classOf(node) ? classOf(node) : undefined;
  const models = modelsOf(program.language);
  if (!owner || !models.frameworks.some(({ routes }) => routes?.some(({ view }) => view))) return [];
  const view = { module, node: owner };
  const [hit] = models.match('routeViews', libraryBases(view).flatMap(nameOfType), program);
  if (!hit) return [];
  return [
    { module, node, line, model: hit.tag.meaning, method, path: pathOfClass(view), handler: node, middleware: [] },
  ];
}

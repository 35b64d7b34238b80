import { type Module, type Site, openProjects } from '../../src/project/index.ts';
import { functionName } from '../../src/syntax/nodes.ts';

export type Files = Record<string, string>;

export async function projectOf(texts: Files) {
  return (await openProjects({ files: [], tree: { kind: 'texts', texts } })).head;
}

/** The module of the first of these files. */
export async function firstModule(texts: Files) {
  const module = (await projectOf(texts)).module(Object.keys(texts)[0]!)!;
  if (module.program.errors.length > 0) throw new Error(`${module.path} does not parse`);
  return module;
}

export const placeOf = ({ module, node }: Site) => `${module.path}:${node.line}`;

export const lastCall = (module: Module, name: string) =>
  module.program.all('call').findLast((call) => call.name?.toLowerCase() === name)!;

export const functionIn = (module: Module, name: string) => ({
  module,
  node: module.program.all('function').find((node) => functionName(node) === name)!,
});

export const classIn = (module: Module, name: string) => ({
  module,
  node: module.program.all('class').find((node) => node.name === name)!,
});

/** The lines that end in the comment `here`, which is how a test marks its expected answers. */
export function marked(texts: Files) {
  return Object.entries(texts)
    .flatMap(([path, text]) =>
      text.split('\n').flatMap((line, at) => (/(\/\/|#) here$/.test(line) ? `${path}:${at + 1}` : [])),
    )
    .sort();
}

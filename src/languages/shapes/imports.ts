import type { Span } from '../program.ts';
import { type Draft, type Shape, addModifiers, named, text } from './draft.ts';
import { leaf } from './roles.ts';

/** Binds `local` to a module, or to one of its members. */
export function importOf(local: string | undefined, module: string, span: Span, member?: string): Draft {
  const node = named('import', local, span);
  const isPart = member !== undefined && member !== 'default';
  return Object.assign(node, { module, op: member, value: isPart ? `${module}.${member}` : module });
}

/** Binds the last word of a path, or its alias. A path that ends in `*` binds every name in it. */
export function pathOf(written: string, alias: string | undefined, span: Span): Draft {
  const path = written.replace(/\\|::/g, '.').replace(/^\./, '');
  return importOf(alias ?? path.replace(/.*\./, ''), path.replace(/\.\*$/, ''), span);
}

/** An import that is one path. `pattern` has the groups `path`, `alias` and `words` (its modifiers). */
export function pathImport(pattern: RegExp): Shape {
  return leaf((node, file) => {
    const { path = '', alias, words } = pattern.exec(text(node, file))?.groups ?? {};
    const binding = pathOf(path, alias, node);
    addModifiers(binding, words?.match(/\w+/g) ?? []);
    return binding;
  });
}

/** A `package` line. */
export const packageLine = leaf((node, file) =>
  named('namespace', /package\s+([\w.`]+)/.exec(text(node, file))?.[1]?.replaceAll('`', ''), node),
);

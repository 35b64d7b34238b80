import { readFileSync } from 'node:fs';
import { URL, fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';

const GLOBALS = new URL('globals.js', import.meta.url).href;

/**
 * A module imported with `?copy=N` gets its own copy of these too. The tests' helpers add hooks to the file that imports
 * them, and the Action's modules live for one run. The schemas are slow to build, and have no state.
 */
const COPIED = /\/__tests__\/(?!support\/schemas\.ts).*\.ts$|\/src\/(action|github)\/.*\.ts$|\/@actions\/github\/lib\//;

const compiled = new Map();

export async function resolve(specifier, context, next) {
  if (specifier === '@jest/globals') return next(GLOBALS, context);
  const resolved = await next(specifier, context);
  const copy = /\?copy=.*/.exec(context.parentURL)?.[0];
  return copy && COPIED.test(resolved.url) ? { ...resolved, url: resolved.url + copy } : resolved;
}

export function load(url, context, next) {
  if (!/^file:.*\.ts(\?.*)?$/.test(url)) return next(url, context);
  const path = fileURLToPath(url);
  if (!compiled.has(path)) compiled.set(path, compile(path));
  return { format: 'module', source: compiled.get(path), shortCircuit: true };
}

function compile(filename) {
  const jsc = { target: 'es2022', parser: { syntax: 'typescript' }, experimental: { keepImportAttributes: true } };
  return transformSync(readFileSync(filename, 'utf8'), { filename, jsc, sourceMaps: 'inline', swcrc: false }).code;
}

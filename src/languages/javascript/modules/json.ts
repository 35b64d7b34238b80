import type { Tree } from '../../../change/tree.ts';
import { memo } from '../../../core/memo.ts';

export type Json = Record<string, unknown>;

export function objectOf(value: unknown): Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}

const COMMENT = /("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const LAST_COMMA = /("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])/g;

const parsed = memo<Tree, Map<string, Json>>(() => new Map());

/** A configuration file, which may have comments and trailing commas. One that is broken is empty. */
export function readJson(path: string, tree: Tree): Json {
  let json = parsed(tree).get(path);
  try {
    json ??= objectOf(JSON.parse((tree.read(path) ?? '').replace(COMMENT, '$1').replace(LAST_COMMA, '$1')));
  } catch {
    json = {};
  }
  parsed(tree).set(path, json);
  return json;
}

/** The value under the key that fits a specifier best, and what the key's `*` stands for. */
export function matchKey(table: Json, specifier: string): { value: unknown; star: string } | undefined {
  if (Object.hasOwn(table, specifier)) return { value: table[specifier], star: '' };
  const patterns = Object.keys(table).filter((key) => key.includes('*'));
  for (const key of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length)) {
    const [start = '', end = ''] = key.split('*');
    if (specifier.length >= key.length - 1 && specifier.startsWith(start) && specifier.endsWith(end)) {
      return { value: table[key], star: specifier.slice(start.length, specifier.length - end.length) };
    }
  }
  return undefined;
}

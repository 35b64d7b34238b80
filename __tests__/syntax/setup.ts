import { loadParser, parse } from '../../src/syntax/parse.ts';

export async function programOf(path, text) {
  await loadParser(path, text);
  return parse(path, text);
}

import * as v from 'valibot';
import { flow } from '../../src/checks/security/flow.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { sourceOf } from '../../src/syntax/source.ts';

/** What the flow tool finds in one file. */
export async function matches(
  path: string,
  code: string,
  args: object = { sinks: ['shell', 'program', 'sql', 'code', 'path', 'html', 'url', 'redirect'] },
) {
  await loadParser(path, code);
  return flow.find(sourceOf(path, code), v.parse(flow.args, args));
}

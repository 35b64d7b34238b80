import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { ocr } from '../support/cli.ts';
import { scratchFolder } from '../support/repo.ts';
import { TOKEN } from '../support/rules.ts';

const input = `--- /dev/null\n+++ b/a.js\n@@ -0,0 +1 @@\n+const key = '${TOKEN}';\n`;
const review = (XDG_CACHE_HOME: string) =>
  ocr(scratchFolder(), ['review', '--diff', '-'], { input, env: { XDG_CACHE_HOME, CI: '' } });

test('a review is the same with kept, damaged or unwritable bytecode', async () => {
  const home = scratchFolder();
  const path = join(home, 'open-code-review', 'bytecode');
  const { stdout, stderr, status } = await review(home);
  expect(status).toBe(1);
  const damaged = readFileSync(path).fill(7, 5000, 50_000);
  expect(await review(home)).toMatchObject({ stdout, stderr, status });

  writeFileSync(path, damaged);
  expect(await review(home)).toMatchObject({ stdout, stderr, status });
  expect(readFileSync(path).equals(damaged)).toBe(false);

  expect(await review(path)).toMatchObject({ stdout, stderr, status });
});

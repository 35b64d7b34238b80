import { expect, test } from '@jest/globals';
import { edited, run } from '../support/rules.ts';

test('tests that are skipped for one reason draw one finding', async () => {
  const code = (mark) => ['a', 'b'].map((name) => `${mark}def test_${name}():\n  assert ${name}()\n`).join('');
  const count = async (mark) => (await run([edited('test_all.py', code(''), code(mark))])).findings.length;
  expect(await count('@pytest.mark.skip(reason="broken rates")\n')).toBe(1);
  expect(await count('@pytest.mark.skip\n')).toBe(2);
});

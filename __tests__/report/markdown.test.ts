import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { code, codeBlock, prose } from '../../src/report/escape.ts';
import { renderChatMessage, renderMarkdown } from '../../src/report/markdown.ts';
import { aFinding, aReport, toHtml } from '../support/report.ts';

const unfolded = (markdown: string) => markdown.replace(/<details>[^]*?<\/details>/g, '');
const tagsOf = (html: string) => html.match(/<[^>]*>/g);

describe('the verdict', () => {
  test('a clean change is one line', () => {
    expect(renderMarkdown(aReport())).toBe(
      '✅ **Passed: no findings.** The rules read 3 of 3 hunks; the model was off.\n',
    );
  });

  test('an incomplete review says why in its first lines', () => {
    const problems = [{ message: 'The policy is broken.', remedy: 'Repair line 3.', blocking: true }];
    const text = renderMarkdown(aReport({ problems }));
    expect(text).toMatch(/^### ⚠️ Incomplete.*\n\n- \*\*The policy is broken\.\*\* Repair line 3\./);
    expect(text).not.toMatch(/Passed|no findings|✅/);
  });

  test.each(['unavailable', 'partial'] as const)('a pass with the model %s does not look clean', (state) => {
    expect(renderMarkdown(aReport({ model: { state } }))).toMatch(/^### ⚠️ Passed.*\n\n\*\*The rules read 3 of 3/);
  });

  const skipping = (skip: object) => ({
    coverage: { hunks: 3, rules: 3, model: 0, skipped: [{ file: 'a.kt', reason: 'why', ...skip }] },
  });
  const finding = aFinding();
  test.each([
    ['Passed with 1 high finding', { findings: [aFinding({ severity: 'HIGH' })] }],
    ['Passed with 1 critical finding', { findings: [finding], fail_on: 'never' as const }],
    ['Passed, but 1 finding was suppressed', { suppressed: [{ finding, reason: 'r', added: false, honoured: true }] }],
    ['Passed, but 1 finding was dismissed', { dismissed: [{ finding, fingerprint: 'f', by: 'someone', reason: 'r' }] }],
    ['Passed, but 1 file was not fully read', skipping({ unread: true })],
    ['Passed, but 1 file was not fully read', skipping({ fingerprint: 'f' })],
  ])('"%s" does not look clean', (verdict, parts) => {
    const text = renderMarkdown(aReport(parts));
    expect(text.split('\n')[0]).toBe(`### ⚠️ ${verdict}`);
    expect(unfolded(text)).toMatch(/export\.js|a\.kt/);
  });

  test('a file that is passed over for its role is listed, and the pass stays clean', () => {
    expect(renderMarkdown(aReport(skipping({ role: 'test' })))).toMatch(/^✅[^]*Skipped \(1\)[^]*a\.kt/);
  });

  test("the summary comes first, marked as the model's", () => {
    const report = aReport({ findings: [finding], walkthrough: { summary: 'Adds an export.' } });
    for (const text of [renderMarkdown(report), renderChatMessage(report)]) {
      expect(text.split('\n\n')[1]).toBe('**Summary by the model:** Adds an export.');
    }
  });

  test('one line says what a model that failed the exam did instead, and what it cost', () => {
    const report = aReport({
      model: { state: 'complete', exam: { state: 'failed', right: 0, pairs: 5 }, note: 'Used @other.' },
      walkthrough: { summary: 'Adds an export.' },
      usage: { prompt_tokens: 1200, output_tokens: 34 },
    });
    expect(renderMarkdown(report).split('\n')[0]).toBe(
      '✅ **Passed: no findings.** The rules read 3 of 3 hunks; the model failed the exam, so it did not look for faults: ' +
        'it wrote the summary. It used 1,234 tokens. For a deeper review, name a larger model or an endpoint. Used @\u200bother.',
    );
  });

  test('a failing review still shows its gaps, and how to lift the block', () => {
    const skipped = [{ file: 'big.js', reason: 'too large', blocking: true, fingerprint: 'ab'.repeat(8) }];
    const report = aReport({ findings: [aFinding()], coverage: { hunks: 2, rules: 1, model: 0, skipped } });
    const text = unfolded(renderMarkdown(report, { dismissible: true }));
    for (const part of ['Not reviewed', 'ab'.repeat(8), aFinding().fingerprint, 'when this job runs again']) {
      expect(text).toContain(part);
    }
  });
});

describe('findings', () => {
  const findings = [
    aFinding({ severity: 'MEDIUM', message: 'middling' }),
    aFinding({ severity: 'HIGH', message: 'a guess', source: 'model', unmeasured: true }),
    aFinding({ message: 'dire', file: 'src/a (1).js' }),
  ];

  test("MEDIUM, evidence and a stored report's guesses are folded away, and guesses are not counted", () => {
    const text = renderMarkdown(aReport({ findings }), { filesUrl: 'https://x.invalid/blob/abc' });
    expect(text).toMatch(/^### ❌ Failed: 1 critical and 1 medium finding\n/);
    expect(unfolded(text)).toContain('(https://x.invalid/blob/abc/src/a%20%281%29.js#L42) dire');
    expect(unfolded(text)).not.toMatch(/middling|a guess|exec\(name\)/);
    expect(text).toMatch(/Not counted.*\n\n.*a guess/);
  });

  test("a model's finding is counted and marked", () => {
    const text = renderMarkdown(
      aReport({ findings: [aFinding({ severity: 'HIGH', source: 'model', message: 'wrong' })] }),
    );
    expect(unfolded(text)).toMatch(/1 high finding[^]*wrong _\(model\)_/);
  });

  test('evidence names each file that it passes through', () => {
    const flow = [
      { file: 'routes.js', line: 42, code: 'save(req.query.name)', note: '' },
      { line: 42, code: 'exec(name)', note: '' },
    ];
    expect(renderMarkdown(aReport({ findings: [aFinding({ evidence: { flow } })] }))).toContain(
      'routes.js\n42 │ save(req.query.name)\nsrc/export.js\n42 │ exec(name)',
    );
  });

  test('a finding in an earlier commit links to that commit', () => {
    const report = aReport({ findings: [aFinding({ commit: '0123456789' })] });
    expect(renderMarkdown(report, { filesUrl: 'https://x.invalid/blob/abc' })).toContain(
      '[`src/export.js:42 in commit 0123456`](https://x.invalid/blob/0123456789/src/export.js#L42)',
    );
  });

  test('what blocks is never folded', () => {
    expect(unfolded(renderMarkdown(aReport({ findings, fail_on: 'medium' })))).toContain('middling');
  });

  test('a long report is cut to fit, worst first, and keeps its verdict', () => {
    const many = Array.from({ length: 3000 }, (_, i) => aFinding({ line: i + 1, message: '漢'.repeat(500) }));
    const report = aReport({ findings: many });
    for (const [text, most] of [
      [renderMarkdown(report, { maxBytes: 65_000 }), 65_000],
      [renderChatMessage(report), 4096],
    ] as const) {
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(most);
      expect(text).toMatch(/Failed: 3000 critical[^]*export\.js:1`[^]*and \d+ others/);
    }
  });

  test('the chat message has no HTML and no mention', () => {
    const text = renderChatMessage(
      aReport({ findings: [aFinding({ file: '<!channel>.js', message: '`<at id=all>`' })] }),
    );
    expect(text).not.toMatch(/<[!@\w]/);
  });
});

describe('text from the change stays text', () => {
  const pieces =
    '` `` ``` ~~~ \\ \\| \n \r * _ ~ | [ ]( ) ![ <img> </details> <!-- --> &lt; # - > 1. $ @team #12 a www. x.com';
  const nasty = fc
    .array(fc.constantFrom(...pieces.split(' '), ' ', 'https://x.com', 'a@x.com', '\u001b[2J', '\u202e'), {
      maxLength: 8,
    })
    .map((parts) => parts.join(''));
  const settings = { seed: 1, numRuns: 500 };

  test('in prose', () => {
    fc.assert(
      fc.property(nasty, (text) => {
        const html = toHtml(`- ${prose(text)}`).replace(/<code>[^<]*<\/code>/g, '');
        expect(tagsOf(html)).toEqual(['<ul>', '<li>', '</li>', '</ul>']);
        expect(html).not.toMatch(/@\w|#\d|\u202e/);
        expect(html).not.toContain('\u001b');
      }),
      settings,
    );
  });

  test('in code', () => {
    fc.assert(
      fc.property(nasty, (text) => {
        expect(tagsOf(toHtml(`a ${code(text)} b`))).toEqual(['<p>', '<code>', '</code>', '</p>']);
        expect(tagsOf(toHtml(codeBlock(text)))).toEqual(['<pre>', '<code>', '</code>', '</pre>']);
      }),
      settings,
    );
  });

  test('in every field of a report', () => {
    const shapeOf = (text: string) => {
      const [file, words] = [`f${text}`, `w${text}`];
      const step = { file: `g${text}`, line: 1, code: text, note: words };
      const finding = aFinding({
        file,
        message: words,
        suggestion: words,
        wrong_if: words,
        evidence: { flow: [step] },
      });
      const report = aReport({
        findings: [finding],
        walkthrough: { summary: words, changes: [{ kind: 'route', file, line: 1, text: `${words} \`${words}\`` }] },
        suppressed: [{ finding, reason: words, added: true, honoured: false }],
        dismissed: [{ finding, fingerprint: 'f', by: 'someone', reason: words }],
        problems: [{ message: 'Broken.', remedy: words, blocking: true }],
        coverage: { hunks: 1, rules: 1, model: 0, skipped: [{ file, reason: words }] },
      });
      const html = toHtml(renderMarkdown(report, { filesUrl: 'https://x.invalid' }));
      return tagsOf(html.replace(/<\/?code>| href="[^"]*"/g, ''));
    };
    const plain = shapeOf('');
    fc.assert(
      fc.property(nasty, (text) => void expect(shapeOf(text)).toEqual(plain)),
      { ...settings, numRuns: 150 },
    );
  });
});

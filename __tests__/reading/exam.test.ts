import { expect, test } from '@jest/globals';
import { CATALOGUE } from '../../src/llm/catalogue.ts';
import { examPairs, examVersion, changesOf } from '../../src/reading/exam-pairs.ts';
import { type Mark, resultOf, takeExam } from '../../src/reading/exam.ts';
import { Session } from '../../src/reading/session.ts';
import { requiredModel } from '../../src/reading/setting.ts';
import { loadParser, parse } from '../../src/syntax/parse.ts';
import { ocr } from '../support/cli.ts';
import { type ChatCall, type Script, startChat } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { CLAIM, GUARDED, NOTHING, UNGUARDED, review, reviewer, subject } from './setup.ts';

isolateModels();

const CHANGE = [{ 'a.js': GUARDED }, { 'a.js': UNGUARDED }] as const;
const pairOf = ({ prompt }: ChatCall) => examPairs().find(({ path }) => prompt.includes(`File: ${path}\n`));

/** Knows where each fault is. An eager one says so of the corrected twin too. */
function candidate(eager = false): Script {
  return reviewer({
    read(call: ChatCall) {
      const pair = pairOf(call);
      if (!pair) return { findings: [CLAIM] };
      const { faulty, corrected, lines } = changesOf(pair);
      const shows = (text: string) =>
        text
          .split('\n')
          .every((code, at) => !lines.includes(at + 1) || call.prompt.includes(`\n${at + 1} + ${code}\n`));
      const isFaulty = shows(faulty.after!) && !call.prompt.includes(`${lines[0]! + 1} +             break;`);
      const quote = (isFaulty ? faulty : corrected).after!.split('\n')[lines[0]! - 1];
      return isFaulty || eager ? { findings: [{ ...CLAIM, file: pair.path, line: lines[0], quote }] } : NOTHING;
    },
  });
}

test.each(examPairs())('the twins in $path parse, and differ at the fault', async (pair) => {
  const { faulty, corrected, lines } = changesOf(pair);
  await loadParser(pair.path);
  for (const text of [faulty.before, faulty.after, corrected.after])
    expect(parse(pair.path, text!)!.errors).toEqual([]);
  const added = faulty.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => kind === 'added');
  expect(added.map(({ newLine }) => newLine)).toContain(lines[0]);
  expect(faulty.after).not.toBe(corrected.after);
});

test.each([
  ['---', 'failed', 3],
  ['+--+--', 'failed', 6],
  ['++++++++', 'passed', 8],
  ['+-+++++++++', 'passed', 11],
  ['++-++', 'unfinished', 5],
  ['++-'.repeat(8), 'failed', 24],
  ['+++-'.repeat(5) + '-+++', 'passed', 24],
])('the marks %s end as %s', (signs, state, pairs) => {
  const marks = [...signs].map((sign): Mark => (sign === '+' ? 'right' : 'missed'));
  expect(resultOf(marks)).toMatchObject({ state, pairs });
});

test("the catalogue's results are for today's exam", () => {
  expect(CATALOGUE.filter(({ exam }) => exam && exam.version !== examVersion())).toEqual([]);
});

test('a model that passes reads the change in the same run, and is examined once', async () => {
  const { ask, url, calls, ...first } = await review(candidate(), ...CHANGE);
  expect(first).toMatchObject({ findings: [{ line: 3 }], status: { exam: { state: 'passed', right: 8, pairs: 8 } } });
  calls.length = 0;
  await (await subject({}, { 'b.js': 'run(1);\n' })).ask({ endpoint: url });
  expect([calls.length, calls.some(pairOf)]).toEqual([2, false]);
  expect((await ask({ endpoint: url })).usage.prompt_tokens).toBe(0);
});

test.each([
  ['finds nothing', reviewer()],
  ['flags everything', candidate(true)],
  ['writes no JSON', reviewer({ read: 'Yes' })],
])('a model that %s fails, writes the summary, and never sees a unit', async (_, script) => {
  const { prompts, ...outcome } = await review(script, ...CHANGE);
  expect(outcome).toMatchObject({ summary: 'Changes a label.', findings: [], problems: [], hunksRead: 0 });
  expect(outcome.status).toMatchObject({ state: 'complete', exam: { state: 'failed', right: 0, pairs: 3 } });
  expect(prompts.join()).not.toContain('File: a.js');
});

test.each([
  ['knows the faults', candidate(), 'passed', 8 * 4],
  ['names a wrong line', reviewer({ read: { cut_off: '{"findings":[{"file":"a","line":1,"quo' } }), 'failed', 3],
  ['flags everything', candidate(true), 'failed', 3 * 3],
])('on a CPU, a model that %s writes no more than it must', async (_, script, state, requests) => {
  const chat = await startChat(script);
  const request = { endpoint: chat.url, parallel: 1 };
  const model = requiredModel(request, { model: {} }, {});
  model.limits = async () => ({ contextTokens: 8192, slow: true });
  const marks = await takeExam(await Session.open(model, request, { model: {} }, {}));
  expect([resultOf(marks).state, chat.calls.length]).toEqual([state, requests]);
});

test('an exam that is cut short decides nothing, and carries on in the next run', async () => {
  let stop: 'limit' | 'error' | undefined = 'limit';
  const chat = await startChat((call) => {
    if (stop === 'error' && pairOf(call) === examPairs()[5]) return void call.response.writeHead(404).end();
    return candidate()(call);
  });
  const { ask } = await subject(...CHANGE);
  const request = { endpoint: chat.url, parallel: 1 };
  expect(await ask({ ...request, maxTokens: 2200, required: true })).toMatchObject({
    status: { state: 'partial', exam: { state: 'unfinished' } },
    skipped: [{ file: 'a.js' }],
    problems: [{ message: expect.stringContaining('before its exam was finished'), blocking: true }],
  });
  stop = 'error';
  expect((await ask(request)).status).toMatchObject({ state: 'partial', exam: { state: 'unfinished' } });
  stop = undefined;
  expect((await ask(request)).findings).toHaveLength(1);
  expect(chat.calls.filter((call) => pairOf(call) === examPairs()[0])).toHaveLength(3);
});

test('ocr models test exits with 0 for a pass, 1 for a fail, and 2 when it cannot tell', async () => {
  const run = async (script: Script, ...args: string[]) => {
    const { url } = await startChat(script);
    return ocr(scratchFolder(), ['models', 'test', 'stand-in', '--endpoint', url, ...args]);
  };
  const passed = await run(candidate(), '--format', 'json', '--all');
  expect([passed.status, passed.json().passed]).toEqual([0, true]);
  expect(passed.json().marks.filter(({ mark }: any) => mark === 'right').length).toBe(examPairs().length);
  expect(await run(reviewer())).toMatchObject({ status: 1, stdout: expect.stringContaining('0 of 3 pairs') });
  expect(await run(candidate(), '--max-tokens', '10')).toMatchObject({ status: 2, stdout: '' });
});

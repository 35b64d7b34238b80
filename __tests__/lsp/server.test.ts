import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { CancellationTokenSource, type Diagnostic, Range } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Editor } from '../../bench/clients.ts';
import { INJECTION, TOKEN, forbidding } from '../support/change.ts';
import { USER_ENV } from '../support/cli.ts';
import { startChat, startHub } from '../support/model-servers.ts';
import { Repo, scratchFolder } from '../support/repo.ts';

const running: Editor[] = [];
afterEach(() => Promise.all(running.splice(0).map((editor) => editor.stop())));

async function editorIn(cwd: string, { args = [] as string[], env = {}, capabilities = {} } = {}) {
  const editor = new Editor({ cwd, args, env: { ...USER_ENV, ...env } });
  running.push(editor);
  const messages: string[] = [];
  editor.connection.onNotification('window/showMessage', ({ message }) => void messages.push(message));
  const request = (method: string, path: string, params: object) =>
    editor.connection.sendRequest<any>(`textDocument/${method}`, {
      textDocument: { uri: editor.uri(path) },
      ...params,
    });
  return Object.assign(await editor.initialize(capabilities), {
    messages,
    hover: async (path: string, line: number) =>
      (await request('hover', path, { position: { line, character: 0 } }))?.contents.value,
    actions: (path: string, only?: string[]) =>
      request('codeAction', path, { range: Range.create(0, 0, 99, 0), context: { diagnostics: [], only } }),
    ask: (uris: string[] = [], { token } = new CancellationTokenSource()) =>
      editor.connection.sendRequest('workspace/executeCommand', { command: 'ocr.askModel', arguments: uris }, token),
  });
}

const marks = (diagnostics: Diagnostic[]) => diagnostics.map(({ range, code }) => `${range.start.line + 1} ${code}`);
const insert = (line: number, text: string) => ({ range: Range.create(line, 0, line, 0), text });
const DEBUG = 'correctness/debug-leftover';

function repoWith(files: Record<string, string>) {
  const repo = new Repo();
  repo.commit(files);
  return repo;
}

test("a component's script and template are reviewed, and a step in another file leads there", async () => {
  const repo = repoWith({ 'run.js': 'export function run(code) {\n  eval(code);\n}\n' });
  const editor = await editorIn(repo.dir);
  const text =
    '<template><p v-html="post.text" /></template>\n<script>\nimport { run } from "./run.js";\nrun(location.hash);\n</script>\n';
  const found = await editor.open('Note.vue', text);
  expect(marks(found).sort()).toEqual(['1 security/unescaped-output', '4 security/code-injection']);
  const steps = found.flatMap(({ relatedInformation = [] }) => relatedInformation);
  expect(steps.at(-1)!.location).toMatchObject({
    uri: expect.stringMatching(/\/run\.js$/),
    range: { start: { line: 1 } },
  });
});

test('findings follow unsaved edits, on changed lines only, and a keystroke starts no git process', async () => {
  const repo = repoWith({ 'app.js': INJECTION });
  const GIT_TRACE = join(scratchFolder(), 'trace');
  const editor = await editorIn(repo.dir, { env: { GIT_TRACE } });
  expect(await editor.open('app.js', INJECTION)).toEqual([]);
  rmSync(GIT_TRACE);
  const found = await editor.edit('app.js', insert(2, "  const name = req.query.name;\n  exec('cat ' + name);\n"));
  expect(found).toMatchObject([{ code: 'security/command-injection', severity: 1, range: Range.create(3, 2, 3, 22) }]);
  expect(found[0]!.relatedInformation![0]!.location.range.start.line).toBe(2);
  expect(await editor.hover('app.js', 3)).toMatch(/Critical[^]*Wrong if[^]*3 │ const name = req.query.name/);
  expect(await editor.hover('app.js', 0)).toBeUndefined();
  expect(await editor.edit('app.js', { text: INJECTION })).toEqual([]);
  expect(existsSync(GIT_TRACE)).toBe(false);
});

test('the last of a burst of edits decides, and closing clears', async () => {
  const editor = await editorIn(new Repo().dir);
  await editor.open('a.js', 'debugger;\n');
  const burst = await Promise.all(Array.from({ length: 30 }, () => editor.edit('a.js', insert(0, 'a();\n'))));
  expect(marks(burst.at(-1)!)).toEqual([`31 ${DEBUG}`]);
  void editor.connection.sendNotification('textDocument/didClose', { textDocument: { uri: editor.uri('a.js') } });
  expect(await editor.next('a.js', () => true)).toEqual([]);
});

test('a fix changes its own lines and nothing else, however the file is saved', async () => {
  const editor = await editorIn(new Repo().dir);
  const filler = fc.array(fc.constantFrom('a();', '', "b('😀');", '/* \r */'), { maxLength: 3 });
  const fault = fc.constantFrom(['debugger;', []], ["it.only('😀', f);", ["it('😀', f);"]]);
  const layout = fc.tuple(fc.constantFrom('', '\uFEFF'), fc.constantFrom('\n', '\r\n'), fc.boolean());
  const property = fc.asyncProperty(
    filler,
    fault,
    filler,
    layout,
    async (above, [bad, good], below, [mark, eol, ends]) => {
      const path = good.length > 0 ? 'a.test.js' : 'a.js';
      const textWith = (lines: readonly string[]) =>
        mark + [...above, ...lines, ...below].join(eol) + (ends ? eol : '');
      const text = textWith([bad]);
      await editor.open(path, text);
      const [action] = await editor.actions(path);
      const fixed = TextDocument.applyEdits(
        TextDocument.create('', '', 1, text),
        action.edit.changes[editor.uri(path)],
      );
      if (good.length > 0) expect(fixed).toBe(textWith(good));
      else expect(fixed).toBe(text.replace(/debugger;(\r?\n)?/, ''));
      expect(await editor.edit(path, { text: fixed })).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a fix names the version that it is for', async () => {
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
  const editor = await editorIn(new Repo().dir, { capabilities });
  await editor.open('a.js', 'debugger;\n');
  void editor.edit('a.js', insert(0, 'a();\n'));
  const [{ edit }] = await editor.actions('a.js', ['quickfix']);
  expect(edit.documentChanges).toMatchObject([
    { textDocument: { version: 2 }, edits: [{ range: Range.create(1, 0, 2, 0) }] },
  ]);
  expect(await editor.actions('a.js', ['source.organizeImports'])).toEqual([]);
});

test('a commit, a reset and a new policy are noticed without an edit', async () => {
  const repo = repoWith({ 'a.js': 'a();\n' });
  const editor = await editorIn(repo.dir);
  const text = 'debugger;\nLATER();\n';
  const until = (...expected: string[]) => editor.next('a.js', (it) => `${marks(it.diagnostics)}` === `${expected}`);
  expect(marks(await editor.open('a.js', text))).toEqual([`1 ${DEBUG}`]);
  repo.commit({ 'a.js': text });
  await until();
  repo.git('reset', '--soft', 'HEAD~');
  await until(`1 ${DEBUG}`);
  repo.write({ '.review-rules.yaml': forbidding('LATER') });
  await until('2 team/later', `1 ${DEBUG}`);
  repo.write({ '.review-rules.yaml': 'version: 1\nrulez: []\n' });
  expect((await until('1 not-reviewed'))[0]!.message).toMatch(/^Not reviewed: .*rulez/);
});

test('each file is compared with what git knows of it', async () => {
  const repo = repoWith({ 'old.js': INJECTION, 'é #1/b.js': INJECTION, '.gitignore': 'local/\n' });
  repo.git('mv', 'old.js', 'new.js');
  const outside = scratchFolder();
  symlinkSync(repo.dir, join(outside, 'link'), 'junction');
  const editor = await editorIn(outside);
  for (const path of ['link/new.js', 'link/é #1/b.js', 'link/local/a.js', 'link/.git/a.js', 'a.js']) {
    expect([path, await editor.open(path, INJECTION)]).toEqual([path, []]);
  }
  expect(marks(await editor.open('link/not/saved/yet.js', INJECTION))).toEqual(['3 security/command-injection']);
  expect(await editor.open('link/huge.js', 'a\n'.repeat(300_001))).toMatchObject([{ code: 'not-reviewed' }]);
});

test('a secret is not repeated', async () => {
  const editor = await editorIn(new Repo().dir);
  const found = await editor.open('a.js', `const token = '${TOKEN}';\n`);
  expect(found).toHaveLength(1);
  expect(JSON.stringify([found, await editor.hover('a.js', 0), await editor.actions('a.js')])).not.toContain(
    TOKEN.slice(4),
  );
});

const ASKING = {
  '.review-rules.yaml': forbidding('LATER', '    ask: Is this put off?\nmodel: { find_faults: false }\n'),
};
const PUT_OFF = `${'a();\n'.repeat(8)}run(LATER);\n`;
const modelEnv = () => ({ OCR_MODEL: '', OCR_MODEL_PATH: scratchFolder() });

test('the model runs on the command alone, and its finding stays until an edit comes near', async () => {
  const chat = await startChat(() => 0.99);
  const editor = await editorIn(repoWith(ASKING).dir, { args: ['--endpoint', chat.url], env: modelEnv() });
  expect(await editor.open('a.js', PUT_OFF)).toEqual([]);
  expect(chat.calls).toEqual([]);
  const [found] = await Promise.all([editor.next('a.js', () => true), editor.ask()]);
  expect(marks(found)).toEqual(['9 team/later']);
  expect(editor.messages).toEqual([expect.stringMatching(/a\.js: 1 finding\./)]);

  const calls = chat.calls.length;
  expect(marks(await editor.edit('a.js', insert(0, 'b();\n')))).toEqual(['10 team/later']);
  expect(await editor.edit('a.js', insert(9, 'if (ready)\n'))).toEqual([]);
  expect(chat.calls).toHaveLength(calls);
  await expect(editor.ask([editor.uri('b.js')])).rejects.toThrow('not an open file');
});

test('typing goes on while the model works, and the command can be cancelled', async () => {
  let reached = () => {};
  const asked = new Promise<void>((resolve) => (reached = resolve));
  const chat = await startChat(() => void reached());
  const editor = await editorIn(repoWith(ASKING).dir, { args: ['--endpoint', chat.url], env: modelEnv() });
  await editor.open('a.js', PUT_OFF);
  const cancellation = new CancellationTokenSource();
  const command = editor.ask([editor.uri('a.js')], cancellation);
  await asked;
  expect(marks(await editor.edit('a.js', insert(0, 'debugger;\n')))).toEqual([`1 ${DEBUG}`]);
  cancellation.cancel();
  expect(await command).toBeNull();
  expect(editor.messages).toEqual([]);
});

test('nothing is downloaded without a yes', async () => {
  const hub = await startHub(Buffer.from('GGUF'));
  const env = { ...modelEnv(), HF_ENDPOINT: hub.url, npm_config_registry: hub.url };
  const editor = await editorIn(repoWith(ASKING).dir, { args: ['--model', hub.address], env });
  const questions: string[] = [];
  editor.connection.onRequest('window/showMessageRequest', ({ message }) => (questions.push(message), null));
  await editor.open('a.js', PUT_OFF);
  await editor.ask();
  expect(questions).toEqual([expect.stringContaining('Download it now')]);
  expect(hub.downloads).toEqual([]);
  expect(editor.messages).toEqual([expect.stringContaining('the model did not run')]);
});

test('it ends with status 0 after a shutdown, and offers the command that the extension names', async () => {
  const editor = await editorIn(scratchFolder(), { args: [`--clientProcessId=${process.pid}`] });
  const { commands } = JSON.parse(readFileSync('editors/vscode/package.json', 'utf8')).contributes;
  await editor.connection.sendRequest('workspace/executeCommand', { command: commands[0].command });
  expect(editor.messages).toEqual([expect.stringContaining('no changed lines')]);
  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  expect(await editor.ended).toEqual({ status: 0, stderr: '' });
});

test('the manual shows the Neovim set-up that is checked', () => {
  expect(readFileSync('docs/editors.md', 'utf8')).toContain(readFileSync('editors/neovim/ocr.lua', 'utf8'));
});

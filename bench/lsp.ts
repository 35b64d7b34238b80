// The time from a keystroke to its diagnostics, in a repository's source files that are nearest to 1,000 lines.
import { Range } from 'vscode-languageserver';
import { Editor } from './clients.ts';
import { gitIn, sourceFiles, timeEach } from './samples.ts';

const [repository] = process.argv.slice(2);
if (!repository) throw new Error('Usage: tsx bench/lsp.ts REPOSITORY');
const FILES = 3;
/** Typed key by key, so that most versions do not parse and the last ones have a finding. */
const TYPED =
  'value = compute(first, second)\n<<<<<<< ours\na = 1\n=======\na = 2\n>>>>>>> theirs\nreturn finish(value)';

const nearest = sourceFiles(repository).sort((a, b) => Math.abs(a.lines - 1000) - Math.abs(b.lines - 1000));
const editor = await new Editor({ cwd: repository }).initialize();
try {
  for (const { path, lines } of nearest.slice(0, FILES)) {
    const text = gitIn(repository, 'show', `HEAD:${path}`);
    await editor.open(path, text);
    const blank = text.split('\n').findIndex((line, at) => at >= lines / 2 && line.trim() === '');
    let [line, column, found] = [blank < 0 ? lines : blank, 0, 0];
    const strokes = [...TYPED].map((key) => async () => {
      found = (await editor.edit(path, { range: Range.create(line, column, line, column), text: key })).length;
      [line, column] = key === '\n' ? [line + 1, 0] : [line, column + 1];
    });
    await timeEach(`${path}, ${lines} lines`, strokes);
    if (found === 0) throw new Error(`The conflict that was typed into ${path} was not reported.`);
  }
} finally {
  await editor.stop();
}

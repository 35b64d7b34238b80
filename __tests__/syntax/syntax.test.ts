import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { lineFingerprint } from '../../src/syntax/fingerprint.ts';
import { PROGRAM_LANGUAGES, languageOf, samplePath } from '../../src/languages/names.ts';
import { child, children, dottedName, walk } from '../../src/syntax/nodes.ts';
import { loadParser, parse } from '../../src/syntax/parse.ts';
import { placeOf } from '../../src/syntax/place.ts';
import { structuralChanges } from '../../src/compare/functions.ts';
import { programOf } from './setup.ts';

const script = 'function greet(user) {\n  if (user == null) {\n    log.warn("nobody", 1);\n  }\n}';
const cLike = 'void greet(User *user) {\n  if (user == NULL) {\n    log.warn("nobody", 1);\n  }\n}';
const method = 'class A { void greet(User user) {\n  if (user == null) {\n    log.warn("nobody", 1);\n  }\n} }';

/** One function, as each language spells it. */
const GREET = {
  javascript: script,
  typescript: script.replace('user)', 'user: User): void'),
  python: 'def greet(user):\n    if user is None:\n        log.warn("nobody", 1)\n',
  java: method,
  go: 'package a; func greet(user *User) {\n\tif user == nil {\n\t\tlog.warn("nobody", 1)\n\t}\n}',
  rust: 'fn greet(user: u8) {\n    if user == 0 {\n        log::warn("nobody", 1);\n    }\n}',
  kotlin: 'fun greet(user: User?) {\n    if (user == null) {\n        log.warn("nobody", 1)\n    }\n}',
  c: cLike,
  cpp: cLike,
  csharp: method.replace('==', 'is'),
  php: '<?php function greet($user) {\n  if ($user == null) {\n    log::warn("nobody", 1);\n  }\n}',
  ruby: 'def greet(user)\n  if user == nil\n    log.warn("nobody", 1)\n  end\nend',
};

describe.each(PROGRAM_LANGUAGES)('%s', (language) => {
  const path = samplePath(language);

  test('lowers to the shared model', async () => {
    const program = await programOf(path, GREET[language]);
    const [greet] = program.all('function');
    const [call] = program.all('call');
    expect(program.errors).toEqual([]);
    expect(children(greet, 'parameter').map((parameter) => parameter.name.replace('$', ''))).toEqual(['user']);
    expect(child(program.all('if')[0], 'condition')).toMatchObject({ kind: 'binary', op: '==', line: 2 });
    expect(dottedName(child(call, 'callee'))).toBe('log.warn');
    expect(children(call, 'argument').map(({ kind, value }) => `${kind} ${value}`)).toEqual([
      'string nobody',
      'number 1',
    ]);
    expect(placeOf(program, 3).function).toBe(greet);
    expect(placeOf(program, 3).astPath).toMatch(/function greet > if > call warn$/);
  });

  test('lowers any damaged text to a sound tree', async () => {
    await loadParser(path);
    const pieces = GREET[language].match(/\w+|\s+|./g);
    const extra = [
      'else',
      'try',
      'catch',
      'for',
      'import',
      'class',
      '=',
      '=>',
      '?',
      ':',
      '[',
      ']',
      '@',
      '`',
      "'",
      '#',
      '<',
      'é',
      '😀',
      '\0',
    ];
    const texts = fc.array(fc.constantFrom(...pieces, ...extra), { maxLength: 60, size: 'max' });
    const property = fc.property(texts, fc.nat(pieces.length), (inserted, at) => {
      const text = pieces.toSpliced(at, 0, ...inserted).join('');
      const lines = text.split('\n').length;
      const unsound = [];
      walk(parse(path, text).root, (node) => {
        const placed = node.start <= node.end && node.end <= text.length && node.line >= 1 && node.endLine <= lines;
        if (!placed || node.children.some((inner) => inner.parent !== node)) unsound.push(node.syntax);
      });
      expect(unsound).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

test.each([
  ['src/App.TSX', '', 'typescript'],
  ['bin/serve', '#!/usr/bin/env node\n', 'javascript'],
  ['a.h', 'int f(void);', 'c'],
  ['a.h', 'namespace a {}', 'cpp'],
  ['.github/workflows/ci.yml', '', 'workflow'],
  ['deploy/Dockerfile.test', '', 'dockerfile'],
  ['notes.txt', '', undefined],
])('%s is recognised', (path, text, language) => {
  expect(languageOf(path, text)).toBe(language);
});

test('counts lines past characters of any width', async () => {
  const program = await programOf('a.js', 'const a = "😀é";\n// \u2028\nrun();');
  expect(program.all('call')[0].line).toBe(3);
});

test('keeps the rest of a file that has an error', async () => {
  const program = await programOf('a.ts', 'run();\nlet = = ;\n');
  expect(program.errors).not.toEqual([]);
  expect(program.all('call')[0].name).toBe('run');
});

test('keeps a long run of comments from the Python parser, unless a string holds it', async () => {
  const run = '# {a()}\n'.repeat(200);
  const program = await programOf('a.py', `${run}b = f"""\n${run}"""\n`);
  expect(program.comments).toMatchObject([{ line: 1, endLine: 200 }]);
  expect(program.all('call')).toHaveLength(200);
});

test('a fingerprint ignores layout, and nothing else', () => {
  expect(lineFingerprint("  run( 'a', [1,], );")).toBe(lineFingerprint('run("a", [1])'));
  expect(lineFingerprint('run("a")')).not.toBe(lineFingerprint('run("b")'));
});

test('tells what happened to each function', async () => {
  const before = await programOf('a.js', 'class A { same() { a(1) } edited() { a(1) } widened(x) {} gone() {} }');
  const after = await programOf(
    'a.js',
    'class A { same() {\n// why\na( 1 ); } edited() { a(2) } widened(x, y) {} fresh() {} }',
  );
  expect(structuralChanges(before, after).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'changed A.edited',
    'signature A.widened',
    'added A.fresh',
    'removed A.gone',
  ]);
});

import { describe, expect, test } from '@jest/globals';
import { roleOf } from '../../src/change/role.ts';
import { INJECTION, filesIn, places, reviewIn } from '../support/change.ts';
import { Repo } from '../support/repo.ts';

describe('a name that programs use too', () => {
  test.each([
    ['src/routes/speed-test.js', "it('runs', () => {});"],
    ['app/Models/LabTest.php', 'class LabTest extends TestCase {}'],
    ['src/main/java/shop/BloodTest.java', '@Test void runs() {}'],
    ['app/api/test/route.ts', 'expect(1).toBe(1);'],
    ['lab/test_results.py', 'import pytest'],
    ['src/ab-test/split.js', "describe('split', () => {});"],
  ])('%s is a test only if it reads like one', (path, testCode) => {
    expect([roleOf(path, "run(/a/.test('a'));"), roleOf(path, testCode)]).toEqual(['source', 'test']);
  });

  test.each([
    ['src/docs/routes.js', 'source'],
    ['tests/routes/helper.js', 'test'],
    ['services/api/tests/helper.py', 'test'],
    ['src/routes/__tests__/helper.js', 'test'],
    ['testsetup/certs/ca.key', 'test'],
    ['tools/composer.phar', 'generated'],
    ['functions/PEAR/Net/IPv6.php', 'vendored'],
    ['shop/tests_e2e/helpers.py', 'test'],
    ['runtime-tests/worker/index.ts', 'test'],
    ['config/application-test.yml', 'test'],
    ['docs/src/demo/a.js', 'docs'],
    ['packages/a/examples/a.js', 'docs'],
  ])('%s is %s, whatever it holds', (path, role) => expect(roleOf(path, 'run();')).toBe(role));
});

describe('a copied library', () => {
  const BANNER = '/*! Slider v2.1.0 | (c) Its authors | MIT license */\n';

  test.each([
    ['web/slider.js', BANNER, 'vendored'],
    ['web/grid.js', `/* Made by the download page. */\n\n${BANNER}`, 'vendored'],
    ['index.js', '/*! cpu v1.2.0, MIT licence */\n', 'source'],
    ['lib/jquery.js', '/*! jQuery v1.2.0, MIT licence */\n', 'vendored'],
    ['web/a.js', '/**\n * jQuery Form 3.51.0\n * Copyright (c) its authors\n */\n', 'vendored'],
    ['public/js/jquery-ui.js', '', 'vendored'],
    ['src/lib/mootools-core-1.6.0.js', '', 'vendored'],
    ['static/editor-1.2.3/mode.js', '', 'vendored'],
    ['src/a.js', '/*!\n * shop\n * Copyright (c) its authors\n * MIT Licensed\n */\n', 'source'],
    ['src/a.js', '/** @license Apache License, Version 2.0. AGPL v3.0 */\n', 'source'],
    ['assets/components/dropzone.js', '', 'source'],
    ['static/js/player.js', '/*!\n * Player\n * Copyright (c) its authors\n */\n', 'vendored'],
    ['static/js/vendors/select.js', '', 'vendored'],
    ['static/admin/plugins/editor/src/editor.js', '', 'vendored'],
    ['public/app/plugins/chart/panel.js', '', 'source'],
    ['assets/js/lib/text/format.js', '', 'source'],
    ['static/js/tabs.js', 'if (define.amd) define(tabs);\n', 'vendored'],
    ['src/tabs.js', 'if (define.amd) define(tabs);\n', 'source'],
    ['static/js/tabs.js', '/* Tabs.js (c) Its author. MIT */\n', 'vendored'],
    ['static/js/cart.js', '/* Part of the shop. Copyright its authors. MIT */\n', 'source'],
    ['webapp/src/lib/angular.tour.js', '', 'vendored'],
    ['webapp/src/lib/tour.js', '/** @author Somebody */\n', 'vendored'],
    ['webapp/src/lib/api.js', '', 'source'],
    ['libs/PHPMailer/SMTP.php', '', 'vendored'],
    ['library/SimplePie/Item.php', '', 'source'],
    ['assets/js/pages/vendors/List.vue', '', 'source'],
  ])('%s %j is %s', (path, text, role) => expect(roleOf(path, `${text}run();`)).toBe(role));

  test("is a folder with a licence of its own in the base, other than the repository's", async () => {
    const repo = new Repo();
    repo.commit({ LICENSE: 'Ours, 2024', 'lib/mail/LICENSE': 'Theirs', 'lib/core/LICENSE': 'Ours, 2025' });
    const paths = ['lib/core/a.js', 'lib/mail/src/a.js', 'lib/new/a.js'];
    repo.commit({ ...Object.fromEntries(paths.map((path) => [path, 'debugger;\n'])), 'lib/new/LICENSE': 'Theirs' });
    expect((await reviewIn(repo.dir)).findings.map(({ file }) => file)).toEqual(['lib/core/a.js', 'lib/new/a.js']);
  });

  test('is listed, and its banner lifts no block', async () => {
    const repo = new Repo();
    repo.commit({ 'web/a.js': `${BANNER}${INJECTION}debugger;\n` });
    const report = await reviewIn(repo.dir);
    expect([report.status, places(report)]).toEqual(['fail', ['web/a.js:4 security/command-injection']]);
    expect(report.coverage.skipped).toMatchObject([{ file: 'web/a.js', role: 'vendored' }]);
  });
});

describe('linguist attributes', () => {
  test("are the base's, and the nearest line decides", async () => {
    const repo = new Repo();
    repo.commit({
      '.gitattributes':
        '\uFEFF# lib/** linguist-generated\r\nlib/** linguist-vendored\r\n*.api.js text linguist-generated=true\r\nvendor/own/** -linguist-vendored\r\n',
      'lib/own/.gitattributes': '*.js !linguist-vendored\n',
    });
    const paths = ['lib/a.js', 'lib/own/a.js', 'src/a.api.js', 'src/a.js', 'vendor/own/a.js'];
    repo.commit({
      ...Object.fromEntries(paths.map((path) => [path, 'debugger;\n'])),
      'src/.gitattributes': '* linguist-vendored\n',
    });
    const declared = (await filesIn(repo.dir))
      .filter(({ path }) => paths.includes(path))
      .map((file) => file.declaredRole);
    expect(declared).toEqual(['vendored', undefined, 'generated', undefined, 'source']);
    expect((await reviewIn(repo.dir)).findings.map(({ file }) => file)).toEqual([
      'lib/own/a.js',
      'src/a.js',
      'vendor/own/a.js',
    ]);
  });

  test('lift no block', async () => {
    const repo = new Repo();
    repo.commit({ '.gitattributes': '* linguist-vendored\n' });
    repo.commit({ 'a.js': INJECTION });
    expect((await reviewIn(repo.dir)).status).toBe('fail');
  });
});

test('a change cannot make a test of source code by adding an assertion', async () => {
  const repo = new Repo();
  repo.commit({ 'src/speed-test.js': 'run();\n' });
  repo.commit({ 'src/speed-test.js': `assert(true);\n${INJECTION}` });
  expect((await reviewIn(repo.dir)).status).toBe('fail');
});

test('a report of our own is generated', async () => {
  const repo = new Repo();
  repo.commit({ 'a.js': INJECTION });
  expect(roleOf('baseline.json', JSON.stringify(await reviewIn(repo.dir), null, 2))).toBe('generated');
});

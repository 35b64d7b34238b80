import { expect, test } from '@jest/globals';
import { review } from '../taint/support.ts';

const application = { Procfile: 'web: start' };

async function linesFound(repository: Record<string, string>, written: Record<string, string>) {
  const { findings } = await review({ ...application, ...repository }, written);
  return findings.map(({ line }) => line);
}

test.each([
  ['<path:name>', [4]],
  ['<int:name>', []],
])('judges the parameter of a Django view by the path %s in another file', async (path, lines) => {
  const urls = `from django.urls import path\nimport views\nurlpatterns = [path('${path}', views.Page.as_view())]`;
  const views = `from django.views import View
class Page(View):
    def get(self, request, name):
        return open('/srv/' + name)`;
  expect(await linesFound({ 'urls.py': urls }, { 'views.py': views })).toEqual(lines);
});

test.each([
  ['/(\\d+)/(.*)', [4]],
  ['/(.*)/([0-9a-f]{32})', []],
  ['/(?P<name>.+)/(?P<shelf>\\d+)', [4]],
  ['/(?P<name>\\w+)/(?P<shelf>.+)', []],
])('judges the parameter of a Tornado handler by its group in %s', async (path, lines) => {
  const repository = {
    'base.py': 'from tornado import web\nclass Base(web.RequestHandler): pass',
    'app.py': `from pages import Page\nhandlers = [(r'${path}', Page)]\nport = settings.get('port')`,
  };
  const pages = `from base import Base
class Page(Base):
    def get(self, shelf, name):
        return open('/srv/' + name)`;
  expect(await linesFound(repository, { 'pages.py': pages })).toEqual(lines);
});

test('follows a request into a handler that another file binds', async () => {
  const routes = `import { Sums } from './sums.js';\nconst sums = new Sums();\napp.get('/', sums.add.bind(sums));`;
  const sums = 'export class Sums {\n  add(call) {\n    eval(call.query.sum);\n  }\n}';
  const { findings } = await review({ ...application, 'routes.js': routes }, { 'sums.js': sums });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringMatching(/request data/i)]);
});

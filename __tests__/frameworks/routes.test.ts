import { expect, test } from '@jest/globals';
import { guardsOf, handlerOf, middlewareName, routeName, routesIn, routesTo } from '../../src/frameworks/routes.ts';
import { openProjects } from '../../src/project/index.ts';

async function moduleIn(texts) {
  const [path] = Object.keys(texts);
  const { head } = await openProjects({ files: [], tree: { kind: 'texts', texts } });
  await head.prepare(path);
  return head.module(path);
}

const shown = (route) => [routeName(route), ...route.middleware.map(middlewareName)].join(' < ');

test.each([
  ['a.js', "router.post('/notes', auth, limit(5), (req, res) => {});", ['POST /notes < auth < limit']],
  ['a.js', "router.route('/notes').get(list).post(auth, save);", ['GET /notes', 'POST /notes < auth']],
  [
    'a.js',
    "fastify.route({ method: 'PUT', url: '/notes', preHandler: [auth], handler: save });",
    ['PUT /notes < auth'],
  ],
  [
    'a.js',
    `const router = express.Router();
     router.get('/open', show);
     router.use(auth);
     router.use('/admin', admin);
     router.get('/admin/users', wrap(list));
     router.get('/administration', list);
     app.use('/api', cors(), router);`,
    [
      'GET /api/open < cors',
      'GET /api/admin/users < cors < auth < admin < wrap',
      'GET /api/administration < cors < auth',
    ],
  ],
  [
    'a.js',
    "const router = new Router({ prefix: '/notes' }); router.get('/:id', auth, show);",
    ['GET /notes/:id < auth'],
  ],
  [
    'a.ts',
    "import { Hono } from 'hono'; const app = new Hono().basePath('/api'); app.use('/notes/*', auth); app.get('/notes/1', show);",
    ['GET /api/notes/1 < auth'],
  ],
  [
    'a.ts',
    "import { Get } from '@nestjs/common'; @UseGuards(A) @Controller('notes') class A { @Get(':id') show() {} }",
    ['GET /notes/:id < UseGuards'],
  ],
  ['src/app/(main)/api/[id]/route.ts', 'export const POST = withAuth(async () => {});', ['POST /api/[id] < withAuth']],
  [
    'a.py',
    `from flask import Blueprint
bp = Blueprint('notes', __name__, url_prefix='/notes')
@bp.before_request
def load(): pass
@bp.route('/new', methods=['GET', 'POST'])
@login_required
def save(): pass`,
    ['GET|POST /notes/new < load < login_required'],
  ],
  [
    'a.py',
    `from fastapi import APIRouter
router = APIRouter(prefix='/notes', dependencies=[Depends(token)])
@router.get('/{id}', dependencies=[Depends(limit)])
def show(db: Annotated[Db, Depends(session)], user=Depends(current_user)): pass`,
    ['GET /notes/{id} < token < limit < session < current_user'],
  ],
  [
    'urls.py',
    "from django.urls import path\nurls = [path('notes/', include([path('new/', login_required(views.new))]))]",
    ['/notes/new/ < login_required'],
  ],
  [
    'A.java',
    '@RequestMapping("/notes") class A { @Secured @GetMapping("/{id}") void f() {} }',
    ['GET /notes/{id} < Secured'],
  ],
  [
    'A.java',
    'import jakarta.ws.rs.*; @Path("notes") class A { @GET @Path("{id}") @RolesAllowed("a") void f() {} }',
    ['GET /notes/{id} < RolesAllowed'],
  ],
  [
    'a.kt',
    'fun Route.notes() { authenticate("jwt") { route("/notes") { get("/{id}") { } } } }\nfun f() { get("a") { } }',
    ['GET /notes/{id} < authenticate'],
  ],
  [
    'a.go',
    'package a\nfunc f() { mux.HandleFunc("GET /a", auth(show)); r.HandleFunc("/b", show).Methods(http.MethodPut) }',
    ['GET /a < auth', 'PUT /b'],
  ],
  [
    'a.go',
    'package a\nimport "github.com/gin-gonic/gin"\nfunc f() { r := gin.New(); g := r.Group("/v1", auth); g.Use(log); g.GET("/a", show) }',
    ['GET /v1/a < auth < log'],
  ],
  [
    'a.go',
    'package a\nimport "github.com/go-chi/chi/v5"\nfunc f(r chi.Router) { r.Route("/v1", func(r chi.Router) { r.Use(auth); r.With(admin).Get("/a", show); r.Get("/b", show) }) }',
    ['GET /v1/a < auth < admin', 'GET /v1/b < auth'],
  ],
  [
    'a.go',
    'package a\nimport "github.com/labstack/echo/v4"\nfunc f(e *echo.Echo) { e.GET("/a", show, auth) }',
    ['GET /a < auth'],
  ],
  [
    'A.cs',
    '[Authorize, Route("api/[controller]")] class NotesController : ControllerBase { [HttpGet("{id}")] public int Show() => 1; }',
    ['GET /api/Notes/{id} < Authorize'],
  ],
  [
    'A.cs',
    'var api = app.MapGroup("/api").RequireAuthorization(); api.MapGet("/a", () => 1).AllowAnonymous();',
    ['GET /api/a < RequireAuthorization < AllowAnonymous'],
  ],
  [
    'a.rb',
    `class NotesController < ApplicationController
       before_action :login, except: %i[index]
       before_action :own, only: [:edit]
       def index; end
       def edit; end
       private
       def own; end
     end`,
    ['NotesController#index', 'NotesController#edit < login < own'],
  ],
  [
    'config/routes.rb',
    "App.routes.draw do\n namespace :admin do\n get 'a', to: 'notes#a'\n post '/b' => 'notes#b'\n end\nend\nget '/c'",
    ['GET /admin/a', 'POST /admin/b'],
  ],
  [
    'web.php',
    "<?php Route::middleware('auth')->prefix('notes')->group(function () { Route::post('/a', [Notes::class, 'a'])->middleware('can:edit'); Route::get('/b', 'Notes@b'); });",
    ['POST /notes/a < auth < can:edit', 'GET /notes/b < auth'],
  ],
  [
    'a.rs',
    'use axum::Router;\nfn f() { let notes = Router::new().route("/a", get(list).post(save)).route_layer(from_fn(auth)); Router::new().nest("/notes", notes).route("/b", get(show)); }',
    ['GET /notes/a < auth', 'POST /notes/a < auth', 'GET /b'],
  ],
])('reads the routes in %s: %s', async (path, code, expected) => {
  expect(routesIn(await moduleIn({ [path]: code })).map(shown)).toEqual(expected);
});

test.each([
  {
    'config/routes.rb': "App.routes.draw do\n get '/a', to: 'notes#show'\nend",
    'app/controllers/notes_controller.rb':
      'class NotesController < ApplicationController\n before_action :auth\n def show; end\nend',
  },
  {
    'urls.py': "from django.urls import path\nimport views\nurls = [path('a', views.show)]",
    'views.py': '@auth\ndef show(request): pass',
  },
  {
    'web.php': "<?php use App\\Notes; Route::get('/a', [Notes::class, 'show']);",
    'app/Notes.php': '<?php namespace App; class Notes { #[auth] function show() {} }',
  },
])('finds the guards of a handler in another file: %#', async (texts) => {
  const [route] = routesIn(await moduleIn(texts));
  expect(guardsOf(route).map(middlewareName)).toEqual(['auth']);
});

test('keeps the middleware of a long chain of routes', async () => {
  const chain = Array.from({ length: 40 }, (_, at) => `.get('/${at}', show)`).join('');
  const module = await moduleIn({ 'a.ts': `import { Hono } from 'hono'; new Hono().use(auth)${chain};` });
  expect(shown(routesIn(module).at(-1))).toBe('GET /39 < auth');
});

test('looks through bind', async () => {
  const module = await moduleIn({
    'routes.js': "const notes = require('./notes');\napp.get('/notes', notes.auth.bind(this), notes.list.bind(this));",
    'notes.js': 'exports.list = (a, b) => b.end();',
  });
  expect(routesIn(module).map(shown)).toEqual(['GET /notes < notes.auth']);
  expect(handlerOf(routesIn(module)[0]).module.path).toBe('notes.js');
});

test('links a route and its handler across files', async () => {
  const module = await moduleIn({
    'routes.js': "const notes = require('./notes');\napp.get('/notes', auth, notes.list);",
    'notes.js': 'exports.list = (a, b) => b.end();',
  });
  const handler = handlerOf(routesIn(module)[0]);
  expect(handler.module.path).toBe('notes.js');
  expect(routesTo(handler).map(shown)).toEqual(['GET /notes < auth']);
});

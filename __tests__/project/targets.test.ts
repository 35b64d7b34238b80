import { describe, expect, test } from '@jest/globals';
import { callersOf, targetsOf } from '../../src/project/index.ts';
import { type Files, firstModule, lastCall, marked, placeOf } from './support.ts';

const RUN = 'export function run() {} // here';
const DECOY = 'export function run() {}';
const PY_RUN = 'def run(): return 1 # here';

/** The last call of `run` in the first file reaches the marked functions and no others, and they know their caller. */
const CASES: Record<string, Record<string, Files>> = {
  JavaScript: {
    'a named import': { 'a.js': "import { run } from './b'; run()", 'b.js': RUN, 'c.js': DECOY },
    'an alias': { 'a.js': "import { go as run } from './b.js'; run()", 'b.ts': 'export const go = () => 1 // here' },
    'a default export': {
      'a.js': "import run from './b'; run()",
      'b/index.js': 'export default function () {} // here',
    },
    'a namespace': { 'a.js': "import * as b from './b'; b.run()", 'b.js': RUN },
    're-exports, with a cycle': {
      'a.js': "import { run } from './lib'; run()",
      'lib/index.js': "export * from './x'; export * from './y'",
      'lib/x.js': "export * from './index'",
      'lib/y.js': "export { go as run } from './z'",
      'lib/z.js': 'function go() {} // here\nexport { go }',
    },
    'require, destructured': {
      'a.js': "const { run } = require('./b'); run()",
      'b.js': 'exports.run = () => 1 // here',
    },
    'module.exports as an object': {
      'a.js': "require('./b').run()",
      'b.js': 'function go() {} // here\nmodule.exports = { run: go }',
    },
    'module.exports as a function': {
      'a.js': "const run = require('./b'); run()",
      'b.js': 'module.exports = function () {} // here',
    },
    'an exported instance': {
      'a.js': "import service from './b'; service.run()",
      'b.js': 'class S {\nrun() {} // here\n}\nmodule.exports = new S()',
    },
    'a constructor function': {
      'a.js': "const Dao = require('./b').Dao; const dao = new Dao(); dao.run()",
      'b.js': 'function Dao() {\nthis.run = () => 1 // here\n}\nmodule.exports = { Dao }',
    },
    'a prototype': {
      'a.js': "const Dao = require('./b'); new Dao().run()",
      'b.js': 'function Dao() {}\nDao.prototype.run = function () {} // here\nmodule.exports = Dao',
    },
    'an object that is added to': {
      'a.js': "const b = require('./b'); b.run()",
      'b.js': 'const api = {};\napi.run = function () {} // here\nmodule.exports = api',
    },
    'a factory': {
      'a.js': "import { make } from './b'; const s = await make(); s.run()",
      'b.js': 'export async function make() { return {\nrun() {} // here\n} }',
    },
    'a field that the constructor is given': {
      'a.js': 'export class C { constructor(s) { this.s = s } go() { this.s.run() } }',
      'main.js': "import { C } from './a'; import { S } from './s'; new C(new S())",
      's.js': 'export class S {\nrun() {} // here\n}',
    },
    'import()': { 'a.js': "const { run } = await import('./b.js'); run()", 'b.js': RUN },
    'a shadowed import': { 'a.js': "import { run } from './b'; function f(run) { run() }", 'b.js': DECOY },
    "a library's function": { 'a.js': "import { run } from 'b'; run()", 'b.js': DECOY },
    'a path out of the repository': { 'a.js': "import { run } from '../b'; run()", 'b.js': DECOY },
    'a method of an unknown object': { 'a.js': 'function f(x) { x.run() }', 'b.js': 'export class S { run() {} }' },
  },
  TypeScript: {
    'paths, through extends and comments': {
      'web/src/a.ts': "import { run } from '@lib/b'; run()",
      'web/tsconfig.json': '{ // The base.\n "extends": "../config/base", }',
      'config/base.json': '{ "compilerOptions": { "paths": { "@lib/*": ["../lib/*"] /* all */ } } }',
      'lib/b.ts': RUN,
    },
    baseUrl: {
      'src/x/a.ts': "import { run } from 'lib/b'; run()",
      'tsconfig.json': '{ "extends": "./tsconfig.json", "compilerOptions": { "baseUrl": "src" } }',
      'src/lib/b.tsx': RUN,
    },
    "a workspace's exports": {
      'apps/web/a.ts': "import { run } from '@acme/core/jobs/b'; run()",
      'packages/core/package.json':
        '{ "name": "@acme/core", "exports": { "./jobs/*": { "import": "./dist/jobs/*.js" } } }',
      'packages/core/src/jobs/b.ts': RUN,
    },
    "a workspace's main": {
      'apps/web/a.ts': "import { run } from 'core'; run()",
      'packages/core/package.json': '{ "name": "core", "main": "lib/main.js" }',
      'packages/core/src/main.ts': RUN,
    },
    "a package's imports": {
      'a.ts': "import { run } from '#b'; run()",
      'package.json': '{ "imports": { "#b": "./src/b.js" } }',
      'src/b.ts': RUN,
    },
    'an injected field and a base class': {
      'a.ts': "import { S } from './s'; class C { constructor(private s: S) {} go() { this.s.run() } }",
      's.ts': "import { Base } from './base'; export class S extends Base {}",
      'base.ts': 'export class Base {\nrun() {} // here\n}',
    },
    'an interface': {
      'a.ts': "import type { I } from './i'; function f(all: I[]) { for (const each of all) each.run() }",
      'i.ts': 'export interface I { run(): void }',
      'x.ts': "import { I } from './i'; export class X implements I {\nrun() {} // here\n}",
      'y.ts': "import { X } from './x'; class Y extends X {\nrun() {} // here\n}\nclass Z { run() {} }",
      'x.test.ts': "import { I } from './i'; class Fake implements I { run() {} }",
    },
    'a promised result': {
      'a.ts': "import { find } from './s'; (await find()).run()",
      's.ts': 'class S {\nrun() {} // here\n}\nexport declare function find(): Promise<S | null>;',
    },
  },
  Python: {
    'a src layout': {
      'tests/a.py': 'from shop.jobs import run\nrun()',
      'src/shop/__init__.py': '',
      'src/shop/jobs.py': PY_RUN,
    },
    'a dotted import': { 'a.py': 'import shop.jobs\nshop.jobs.run()', 'shop/jobs.py': PY_RUN },
    'a relative submodule': {
      'p/q/a.py': 'from .. import jobs\njobs.run()',
      'p/__init__.py': 'from . import jobs',
      'p/jobs.py': PY_RUN,
    },
    "a package's re-export": {
      'a.py': 'from p import run\nrun()',
      'p/__init__.py': 'from .jobs import *',
      'p/jobs.py': PY_RUN,
    },
    'another package of a monorepo': { 'x/a.py': 'from core import run\nrun()', 'libs/core/core/__init__.py': PY_RUN },
    'a typed field and a base': {
      'a.py':
        'from s import S\nclass C:\n  def __init__(self, s: Optional[S]):\n    self.s = s\n  def go(self):\n    self.s.run()',
      's.py': 'import base\nclass S(base.Base[int]): pass',
      'base.py': 'class Base:\n  def run(self): return 1 # here',
    },
    'what a context manager gives': {
      'a.py': 'from b import Archive\nwith Archive() as contents:\n  contents.run()',
      'b.py':
        'class Contents:\n  def run(self): return 1 # here\nclass Archive:\n  def __enter__(self): return Contents()',
    },
    'super()': {
      'a.py': 'from base import Base\nclass C(Base):\n  def run(self):\n    super().run()',
      'base.py': 'class Base:\n  def run(self): return 1 # here',
    },
    'an abstract method': {
      'a.py': 'class Base:\n  def run(self):\n    raise NotImplementedError\n  def go(self):\n    self.run()',
      'b.py': 'from a import Base\nclass B(Base):\n  def run(self): return 1 # here',
    },
    'a file named like an installed module': {
      'p/a.py': 'import celery\ncelery.run()',
      'p/__init__.py': '',
      'p/celery.py': 'def run(): pass',
    },
  },
  Go: {
    'an import by go.mod': {
      'cmd/a.go': 'package main\nimport "example.com/shop/v2/jobs"\nfunc f() { jobs.Run() }',
      'go.mod': 'module example.com/shop/v2\n',
      'jobs/b.go': 'package jobs\nfunc Run() {} // here',
    },
    'the same package': {
      'p/a.go': 'package p\nfunc f() { run() }',
      'p/b.go': 'package p\nfunc run() {} // here',
      'q/b.go': 'package q\nfunc run() {}',
    },
    'a field, an embedded type and a result': {
      'p/a.go': 'package p\nfunc f() { h, err := open(); h.store.run() }',
      'p/b.go':
        'package p\ntype H struct { store *Store }\ntype Store struct { base }\ntype base struct{}\nfunc open() (h *H, err error) { return }',
      'p/c.go': 'package p\nfunc (b *base) run() {} // here\nfunc (h H) run() {}',
    },
    'an interface': {
      'p/a.go': 'package p\ntype I interface { run(); stop() }\nfunc f(i I) { i.run() }',
      'p/b.go':
        'package p\ntype A struct{}\nfunc (a A) run() {} // here\nfunc (a A) stop() {}\ntype B struct{}\nfunc (b B) run() {}',
    },
  },
  Java: {
    'an injected interface': {
      'src/app/web/A.java':
        'package app.web; import app.core.Jobs; class A { @Autowired Jobs jobs; void f() { jobs.run("a"); } }',
      'src/app/core/Jobs.java': 'package app.core; public interface Jobs { void run(String a); void run(); }',
      'src/app/core/JobsImpl.java':
        'package app.core; class JobsImpl implements Jobs {\npublic void run(String a) {} // here\npublic void run() {} }',
      'src/other/Jobs.java': 'package other; public class Jobs { void run(String a) {} }',
    },
    'an inherited field': {
      'p/A.java': 'package p; class A extends Base { void f() { all.get(0).run(); } }',
      'p/Base.java': 'package p; import q.*; class Base { protected List<Job> all; }',
      'q/Job.java': 'package q; public class Job {\npublic void run() {} // here\n}',
    },
    'a getter that is generated': {
      'p/A.java': 'package p; class A { void f(Task task) { task.getJob().run(); } }',
      'p/Task.java': 'package p; @Getter class Task { private Job job; }',
      'p/Job.java': 'package p; class Job {\nvoid run() {} // here\n}',
    },
    'a static import': {
      'p/A.java': 'package p; import static q.U.*; class A { void f() { run(); } }',
      'q/U.java': 'package q; public class U {\npublic static void run() {} // here\n}',
    },
    'a qualified, nested class': {
      'p/A.java': 'package p; class A { void f() { new q.r.U.Inner().run(); } }',
      'q/r/U.java': 'package q.r; public class U { public static class Inner {\npublic void run() {} // here\n} }',
    },
    'an overload by type': {
      'p/A.java': 'package p; class A { void f() { U.run("a"); } }',
      'p/U.java': 'package p; class U { static void run(int a) {}\nstatic void run(String a) {} // here\n}',
    },
  },
  Kotlin: {
    'a Java class': {
      'p/A.kt': 'package p\nclass A(private val job: Job) {\nfun f() { job.run() }\n}',
      'p/Job.java': 'package p; class Job {\nvoid run() {} // here\n}',
    },
    'a top-level function': {
      'p/A.kt': 'package p\nimport q.run\nfun f() { run() }',
      'q/Utils.kt': 'package q\nfun run() {} // here',
    },
    'a companion': {
      'p/A.kt': 'package p\nfun f() { Job.run() }',
      'p/Jobs.kt': 'package p\nclass Job {\ncompanion object {\nfun run() {} // here\n}\n}',
    },
    'an extension': {
      'p/A.kt': 'package p\nfun f(a: String) { a.run() }',
      'p/Text.kt': 'package p\nfun String.run() {} // here',
    },
  },
  'C#': {
    'an interface, by a global using': {
      'App/A.cs': 'namespace App; class A(IJobs jobs) { void F() { jobs.run(); } }',
      'App/GlobalUsings.cs': 'global using Core.Work;',
      'Core/Jobs.cs':
        'namespace Core.Work { interface IJobs { void run(); } class Jobs : IJobs {\npublic void run() {} // here\n} }',
    },
    'an outer namespace and a partial class': {
      'A.cs': 'namespace App.Web; class A { Job Job { get; } void F() { Job.run(); } }',
      'Job.cs': 'namespace App; partial class Job {}',
      'Job.Run.cs': 'namespace App; partial class Job {\npublic void run() {} // here\n}',
    },
    'an extension': {
      'A.cs': 'class A { void F(string a) { a.run(); } }',
      'Text.cs': 'static class Text {\npublic static void run(this string a) {} // here\n}',
    },
  },
  PHP: {
    'a promoted property and a trait': {
      'app/A.php':
        '<?php namespace App; use App\\Work\\Job as Task; class A { function __construct(private Task $t) {} function f() { $this->t->run(); } }',
      'app/Work/Job.php': '<?php namespace App\\Work; class Job { use Runs; }',
      'app/Work/Runs.php': '<?php namespace App\\Work; trait Runs {\nfunction run() {} // here\n}',
    },
    'an absolute name': {
      'a.php': '<?php namespace App; \\Lib\\Job::run();',
      'x.php': '<?php namespace Lib; class Job {\nstatic function run() {} // here\n}',
      'y.php': '<?php namespace App\\Lib; class Job { static function run() {} }',
    },
    'a global function': { 'a.php': '<?php namespace App; run();', 'helpers.php': '<?php\nfunction run() {} // here' },
    'a container': {
      'a.php': '<?php app(Job::class)->run();',
      'Job.php': '<?php class Job {\nfunction run() {} // here\n}',
    },
  },
  Ruby: {
    'a constant by its nesting': {
      'app/a.rb': 'module Shop\n  class A\n    def f\n      Job.new.run(1)\n    end\n  end\nend',
      'app/shop/job.rb': 'class Shop::Job\n  def self.run(a) a end\n  def run(a) a end # here\nend',
      'app/job.rb': 'class Job\n  def run(a) a end\nend',
    },
    'a mixin': {
      'a.rb': 'class A\n  include Work::Runs\n  def f\n    run(1)\n  end\nend',
      'lib/all.rb': 'module Work\n  module Runs\n    def run(a) a end # here\n  end\nend',
    },
    'a class method beside an instance method': {
      'a.rb': 'class A < Job\n  def self.f\n    run(1)\n  end\nend',
      'job.rb': 'class Job\n  def self.run(a) a end # here\n  def run(a) a end\nend',
    },
    "an instance's method, called on its class": {
      'a.rb': 'Job.run(1)',
      'job.rb': 'class Job < Record\n  def run(a) a end\nend',
    },
    'class << self': {
      'a.rb': 'Job.run(1)',
      'job.rb': 'class Job\n  class << self\n    def run(a) a end # here\n  end\nend',
    },
    'a reopened class': {
      'a.rb': 'Job.new.run(1)',
      'job.rb': 'class Job\nend',
      'more.rb': 'class Job\n  def run(a) a end # here\nend',
    },
  },
  Rust: {
    'crate paths and re-exports': {
      'src/web/a.rs': 'use crate::jobs::run; fn f() { run(); }',
      'src/web/mod.rs': 'mod a;',
      'src/main.rs': 'mod web; mod jobs;',
      'src/jobs.rs': 'mod inner; pub use self::inner::*;',
      'src/jobs/inner.rs': 'pub fn run() {} // here',
    },
    super: {
      'src/a.rs': 'mod t { fn f() { super::super::b::run(); } }',
      'src/lib.rs': 'mod a; mod b;',
      'src/b.rs': 'pub fn run() {} // here',
    },
    'another crate, and an impl in another file': {
      'app/src/main.rs': 'use my_core::Job; fn f() -> Result<(), E> { let job = Job::open()?; job.run(); }',
      'core/Cargo.toml': '[package]\nname = "my-core"\n',
      'core/src/lib.rs': 'mod more; pub struct Job; impl Job { pub fn open() -> Result<Self, E> { todo!() } }',
      'core/src/more.rs': 'use crate::Job;\nimpl Job {\npub fn run(&self) {} // here\n}',
    },
    'a trait': {
      'src/lib.rs': 'mod b; pub trait Runs { fn run(&self); } fn f(a: Box<dyn Runs>) { a.run(); }',
      'src/b.rs': 'use super::Runs; struct B;\nimpl Runs for B {\nfn run(&self) {} // here\n}',
    },
  },
  'C and C++': {
    'a function, and not a static one': {
      'src/a.c': '#include "b.h"\nvoid f(void) { run(1); }',
      'include/b.h': 'int run(int a);',
      'src/b.c': 'int run(int a) { return a; } // here',
      'src/c.c': 'static int run(int a) { return a; }',
    },
    'a method that is defined outside its class': {
      'a.cpp': '#include "job.h"\nusing namespace work;\nvoid f(std::unique_ptr<Job> job) { job->run(); }',
      'job.h': 'namespace work { class Job { public: void run(); }; }',
      'job.cpp': 'namespace work {\nvoid Job::run() {} // here\nvoid run() {}\n}',
    },
  },
};

describe.each(Object.entries(CASES))('%s', (_language, cases) => {
  test.each(Object.entries(cases))('%s', async (_name, files) => {
    const module = await firstModule(files);
    const call = lastCall(module, 'run');
    const { items } = targetsOf(module, call);
    expect(items.map(placeOf).sort()).toEqual(marked(files));
    for (const target of items) expect(callersOf(target).items.some(({ node }) => node === call)).toBe(true);
  });
});

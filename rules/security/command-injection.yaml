id: security/command-injection
description: Outside data never becomes part of a shell command
severity: critical
languages: [javascript, typescript, python, java, go, rust, kotlin, c, cpp, csharp, php, ruby]
cwe: [CWE-78, CWE-77]
triggers:
  - flow: { sources: [request, archive, stored, parameter, unknown], sinks: [shell, command, program] }
  - flow: { sinks: [environment] }
    certainty: likely
    message: '`$source` ($origin) sets the environment of the program that `$sink` runs, where a variable such as LD_PRELOAD runs code'
message: '`$source` ($origin) reaches the command that `$sink` runs'
suggestion: Run a fixed program without a shell, and pass `$source` as one item of its argument list.
wrong_if: '`$source` is checked against a fixed list, or is always a constant, before it gets here'
examples:
  bad:
    - certainty: proved
      code: |
        const { exec } = require('node:child_process');
        app.get('/zip', (req, res) => exec('zip out.zip ' + req.query.name));
    - certainty: proved
      code: |
        import * as processes from 'child_process';
        const run = promisify(processes.exec);
        function archive(name) { return run(`tar cf out.tar ${name}`); }
        app.post('/', async ({ body }, reply) => archive(body.name));
    - certainty: likely
      code: |
        const cp = require('child_process');
        exports.ping = function (host) { const parts = ['ping']; parts.push(host); cp.exec(parts.join(' ')); };
    - certainty: proved
      language: python
      code: |
        import subprocess
        from flask import request
        def ping():
            host = request.args.get("host")
            subprocess.run(f"ping -c 1 {host}", shell=True)
    - certainty: proved
      language: java
      code: |
        class A { void run(HttpServletRequest in) throws Exception {
          new ProcessBuilder("sh", "-c", "ls " + in.getParameter("dir")).start(); } }
    - certainty: proved
      language: kotlin
      code: |
        fun list(@RequestParam dir: String) { Runtime.getRuntime().exec("ls $dir") }
    - certainty: proved
      language: go
      code: |
        package a
        func list(w http.ResponseWriter, r *http.Request) { exec.Command("sh", "-c", fmt.Sprintf("ls %s", r.FormValue("dir"))).Run() }
    - certainty: likely
      language: rust
      code: |
        pub fn list(dir: &str) { Command::new("sh").arg("-c").arg(format!("ls {dir}")).output(); }
    - certainty: likely
      language: c
      code: |
        void list(const char *dir) { char line[99]; snprintf(line, sizeof line, "ls %s", dir); system(line); }
    - certainty: likely
      language: cpp
      code: |
        void list(const std::string &dir) { std::system(("ls " + dir).c_str()); }
    - certainty: proved
      language: csharp
      code: |
        class A { [HttpGet] public void List(string dir) { Process.Start("cmd.exe", $"/c dir {dir}"); } }
    - { certainty: proved, language: php, code: 'system("ls " . $_GET["dir"]);' }
    - { certainty: proved, language: ruby, code: 'def list; `ls #{params[:dir]}`; end' }
    - certainty: likely
      code: export const versionOf = (name) => remote.run(`npm view ${name} version`);
    - certainty: likely
      code: "import { exec } from 'child_process'; export const run = (args) => exec(tool + ' ' + args.join(' '));"
  good:
    - export const greet = (name) => bot.run(`hello ${name}`);
    - |
      const { execFile } = require('child_process');
      app.get('/zip', (req, res) => execFile('zip', ['out.zip', req.query.name]));
    - |
      const { exec } = require('child_process');
      app.get('/', (req, res) => { if (!['a', 'b'].includes(req.query.name)) return; exec('zip ' + req.query.name); });
    - |
      const { exec } = require('child_process');
      app.get('/', (req, res) => { const n = req.query.n; if (!/^\w+$/.test(n)) throw new Error(); exec('zip ' + n); });
    - |
      const { exec } = require('child_process');
      app.get('/', (req, res) => exec('kill ' + parseInt(req.query.pid, 10)));
    - app.get('/', (req, res) => /(\w+)/.exec('name ' + req.query.name));
    - |
      const { exec } = require('child_process');
      export function run(command) { exec(command); }
    - language: python
      code: |
        import os, shlex, subprocess
        def ping(request):
            subprocess.run(["ping", request.GET["host"]])
            os.system("ping " + shlex.quote(request.GET["host"]))
    - { language: php, code: 'system("ls " . escapeshellarg($_GET["dir"]));' }
    - { language: ruby, code: 'def list; system("ls", params[:dir]); end' }

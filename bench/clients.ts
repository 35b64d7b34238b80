// The bundle as an editor and as another tool see it. The tests use these too.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingHttpHeaders, request } from 'node:http';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import {
  type ClientCapabilities,
  type Diagnostic,
  type MessageConnection,
  type PublishDiagnosticsParams,
  type TextDocumentContentChangeEvent,
  createMessageConnection,
} from 'vscode-languageserver/node';

const CLI = resolve('dist/cli.js');
const PATIENCE_MS = 100_000;

export interface Launch {
  cwd: string;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  nodeOptions?: string[];
}

class Process {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<{ status: number | null; stderr: string }>;

  constructor(command: string[], { cwd, args = [], env, nodeOptions = [] }: Launch) {
    this.child = spawn(process.execPath, [...nodeOptions, CLI, ...command, ...args], { cwd, env });
    this.ended = Promise.all([once(this.child, 'close'), text(this.child.stderr)]).then(([[status], stderr]) => {
      return { status, stderr };
    });
  }

  stop(): Process['ended'] {
    this.child.kill();
    return this.ended;
  }
}

export interface Call {
  method?: string;
  path: string;
  /** An object is sent as JSON. */
  body?: string | object;
  headers?: Record<string, string>;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

export class Server extends Process {
  private readonly agent = new Agent({ keepAlive: true });
  readonly url: Promise<string>;

  constructor(launch: Launch) {
    super(['serve', '--port', '0'], launch);
    this.url = Promise.race([
      once(createInterface(this.child.stdout), 'line').then(([line]) => line.split(' ').at(-1)),
      this.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
    ]);
  }

  async send({ path, body, method = body === undefined ? 'GET' : 'POST', headers }: Call): Promise<Answer> {
    const outgoing = request(await this.url, {
      method,
      path,
      headers: { 'content-type': 'application/json', ...headers },
      agent: this.agent,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // The server may refuse a body before all of it is written.
    outgoing.on('error', () => {}).end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(outgoing, 'response');
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
}

export class Editor extends Process {
  readonly connection: MessageConnection;
  private readonly versions = new Map<string, number>();
  private readonly published = new EventTarget();

  constructor(private readonly launch: Launch) {
    super(['lsp', '--stdio'], launch);
    this.connection = createMessageConnection(this.child.stdout, this.child.stdin);
    this.connection.onNotification('textDocument/publishDiagnostics', (detail: PublishDiagnosticsParams) => {
      this.published.dispatchEvent(new CustomEvent(detail.uri, { detail }));
    });
    this.connection.listen();
    void this.ended.then(() => this.connection.dispose());
  }

  async initialize(capabilities: ClientCapabilities = {}): Promise<this> {
    await this.connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities });
    await this.connection.sendNotification('initialized', {});
    return this;
  }

  uri(path: string): string {
    return pathToFileURL(resolve(this.launch.cwd, path)).href;
  }

  /** The next diagnostics of a file that pass the test. */
  async next(path: string, test: (params: PublishDiagnosticsParams) => boolean): Promise<Diagnostic[]> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const [{ detail }] = await once(this.published, this.uri(path), { signal });
      if (test(detail)) return detail.diagnostics;
    }
  }

  open(path: string, text: string): Promise<Diagnostic[]> {
    return this.tell('didOpen', path, (document) => ({ textDocument: { ...document, languageId: '', text } }));
  }

  edit(path: string, ...contentChanges: TextDocumentContentChangeEvent[]): Promise<Diagnostic[]> {
    return this.tell('didChange', path, (textDocument) => ({ textDocument, contentChanges }));
  }

  private tell(method: string, path: string, paramsOf: (document: object) => object): Promise<Diagnostic[]> {
    const version = (this.versions.get(path) ?? 0) + 1;
    this.versions.set(path, version);
    void this.connection.sendNotification(`textDocument/${method}`, paramsOf({ uri: this.uri(path), version }));
    return this.next(path, (params) => (params.version ?? 0) >= version);
  }
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { type Repository, openRepository } from '../change/git.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import { unloadEngines } from '../llm/local/pool.ts';
import { fileComment } from '../learning/comments.ts';
import type { CommentEntry, VerdictEntry } from '../record/entry.ts';
import { renderChatMessage, renderMarkdown } from '../report/markdown.ts';
import { modelFor } from '../reading/setting.ts';
import { policyOf } from '../review/policy.ts';
import { Redactor } from '../secrets/redact.ts';
import { listRules } from '../policy/listing.ts';
import { type Handlers, appOf, errorResponse } from './app.ts';
import { Commits } from './commits.ts';
import { Contexts } from './context/context.ts';
import { recordFeedback } from './feedback.ts';
import { type Access, checkAccess } from './guard.ts';
import { STATUS_HEADER } from './protocol.ts';
import { Queue } from './queue.ts';
import { HttpRefusal } from './refusal.ts';
import { Reviews, type Settings } from './reviews.ts';

const MOST_CONNECTIONS = 1024;
const REQUEST_MS = 30_000;
/** How long a shutdown waits for answers, and then for the refusals of what is left to be sent. */
const GRACE_MS = 5000;
const FLUSH_MS = 1000;
/** A shallow or partial clone would otherwise fetch what a request names. */
const NO_FETCHING = { GIT_ALLOW_PROTOCOL: 'none' };

export interface ServeOptions extends Access, Settings {
  folder: string;
  port: number;
  /** Told when the model cannot be had. Reviews then say so too. */
  onModelFault(error: unknown): void;
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

export async function serve(options: ServeOptions): Promise<RunningServer> {
  const { folder, host, port, policy, failOn, parallel } = options;
  checkAccess(options);
  const stop = new AbortController();
  const { signal } = stop;
  const repository = await openRepository({ root: folder, env: NO_FETCHING, signal });
  const model = { ...options.model, keepLoadedSeconds: Infinity };
  const commits = new Commits(repository);
  const reviews = new Reviews(repository, commits, { policy, failOn, parallel, model }, signal);
  const contexts = new Contexts(repository, commits, signal);
  // A broken policy or a wrong model name stops the start, not the first request.
  const chosen = modelFor(model, (await policyOf(await reviews.policyFile())).policy, {
    folder: repository.root,
    signal,
  });

  const app = appOf(handlersOf({ repository, commits, reviews, contexts, model, signal }), options, signal);
  const errorHandler = (): Response =>
    errorResponse(new HttpRefusal(400, 'The Host header or the address is malformed.', 'Correct it.'));
  const server = createServer(
    { requestTimeout: REQUEST_MS },
    getRequestListener(app.fetch, { errorHandler, autoCleanupIncoming: false }),
  );
  server.maxConnections = MOST_CONNECTIONS;
  // A connection that is kept alive would hold up the shutdown.
  server.on('request', (_, response) => response.on('close', () => server.listening || server.closeIdleConnections()));
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new UsageError(`The server cannot listen: ${messageOf(error)}`, 'Choose another --port or --host.');
  });
  chosen?.fetch().catch((error) => signal.aborted || options.onModelFault(error));

  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const abort = (): void =>
        stop.abort(new HttpRefusal(503, 'The server is shutting down.', 'Send it again later.'));
      const timers = [setTimeout(abort, GRACE_MS), setTimeout(() => server.closeAllConnections(), GRACE_MS + FLUSH_MS)];
      await once(server.close(), 'close');
      timers.forEach(clearTimeout);
      abort();
      await Promise.all([unloadEngines(), contexts.blame.close()]);
    },
  };
}

interface Parts {
  repository: Repository;
  commits: Commits;
  reviews: Reviews;
  contexts: Contexts;
  model: Settings['model'];
  signal: AbortSignal;
}

function handlersOf({ repository, commits, reviews, contexts, model, signal }: Parts): Handlers {
  // A comment waits for the model, and a verdict should not wait with it.
  const comments = new Queue<CommentEntry>(signal, () => false);
  const verdicts = new Queue<VerdictEntry>(signal, () => false);
  return {
    analyze: ({ diff }) => reviews.ofDiff(diff),
    context: (query) => contexts.of(query),
    async ruleset() {
      const { policy } = await policyOf(await reviews.policyFile());
      return new Redactor([]).data(listRules(policy));
    },
    async feedback(given) {
      if ('comment' in given) {
        const commit = given.file === undefined ? undefined : await commits.require(given.commit);
        const { policy } = await policyOf(await reviews.policyFile());
        const learning = { repository, policy, model, options: { folder: repository.root, signal } };
        return comments.run(JSON.stringify(given), () => fileComment(learning, { ...given, commit }));
      }
      const rule_id = reviews.served.get(given.fingerprint) ?? given.rule_id;
      return verdicts.run(JSON.stringify(given), () => recordFeedback(repository, { ...given, rule_id }));
    },
    async review({ base, head, format }) {
      const report = await reviews.ofRange(base, head);
      const headers = { 'Content-Type': 'text/markdown; charset=utf-8', [STATUS_HEADER]: report.status };
      return new Response(format === 'chat' ? renderChatMessage(report) : renderMarkdown(report), { headers });
    },
  };
}

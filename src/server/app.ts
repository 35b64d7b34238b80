import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';
import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { problemOf } from '../core/gap.ts';
import { clip } from '../report/escape.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { type Access, checkCaller } from './guard.ts';
import { bodyOf, queryOf, validated } from './input.ts';
import { openApi } from './openapi.ts';
import { type Input, ROUTES, type Route, type RouteName } from './protocol.ts';
import { HttpRefusal } from './refusal.ts';

const LONGEST_ERROR = 1000;
const DRAIN_MS = 1000;

type Env = { Bindings: HttpBindings };

/** Each gives a Response, or else what to send as JSON. */
export type Handlers = { [Name in RouteName]: (input: Input<Name>) => Promise<object> };

export function errorResponse(error: unknown): Response {
  const { message, remedy } = problemOf(error, true);
  const { status, headers } = error instanceof HttpRefusal ? error : { status: 500, headers: {} };
  const body = { error: clip(maskSecrets(message), LONGEST_ERROR), remedy: maskSecrets(remedy) };
  return Response.json(body, { status, headers });
}

/** A client that is cut off while it still writes sees a broken pipe, and not the refusal. */
async function drain(incoming: IncomingMessage): Promise<void> {
  if (!incoming.complete) await finished(incoming.resume(), { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => {});
}

export function appOf(handlers: Handlers, access: Access, signal: AbortSignal): Hono<Env> {
  const app = new Hono<Env>();
  app.onError(async (error, { env }) => {
    await drain(env.incoming);
    return errorResponse(signal.aborted ? signal.reason : error);
  });
  app.use(({ env }, next) => {
    checkCaller(env.incoming, access);
    return next();
  });

  const add = (method: Route['method'], path: string, answer: (context: Context<Env>) => Promise<object>): void => {
    app.on(method, path, async (context) => {
      const result = await answer(context);
      return result instanceof Response ? result : Response.json(result);
    });
    app.all(path, ({ req }) => {
      const Allow = method.toUpperCase();
      throw new HttpRefusal(405, `${path} does not take ${req.method}.`, `Use ${Allow}.`, { Allow });
    });
  };
  for (const [name, { method, input }] of Object.entries<Route>(ROUTES)) {
    add(method, `/${name}`, async ({ req, env }) => {
      const given = method === 'get' ? queryOf(req.queries()) : await bodyOf(env.incoming);
      return handlers[name as RouteName](validated(input, given) as never);
    });
  }
  const description = openApi();
  add('get', '/openapi.json', async () => description);
  app.all('*', ({ req }) => {
    throw new HttpRefusal(404, `There is no ${req.path}.`, 'See GET /openapi.json.');
  });
  return app;
}

import type { HttpBindings } from '@hono/node-server';
import { Hono, type HonoRequest } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { inMebibytes } from '../change/limits.ts';
import { problemOf } from '../core/gap.ts';
import { clip } from '../report/escape.ts';
import { maskSecrets } from '../rules/secrets/mask.ts';
import { type Access, checkCaller } from './guard.ts';
import { inputOf } from './input.ts';
import { openApi } from './openapi.ts';
import { type Input, ROUTES, type Route, type RouteName } from './protocol.ts';
import { Refusal } from './refusal.ts';

export const BODY_BYTES = 8 << 20;
const LONGEST_ERROR = 1000;

/** Each gives a Response, or else what to send as JSON. */
export type Handlers = { [Name in RouteName]: (input: Input<Name>) => Promise<object> };

export function errorResponse(error: unknown): Response {
  const { message, remedy } = problemOf(error, true);
  const { status, headers } = error instanceof Refusal ? error : { status: 500, headers: {} };
  const body = { error: clip(maskSecrets(message), LONGEST_ERROR), remedy: maskSecrets(remedy) };
  return Response.json(body, { status, headers });
}

export function appOf(handlers: Handlers, access: Access, signal: AbortSignal): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.onError((error) => errorResponse(signal.aborted ? signal.reason : error));
  app.use((context, next) => {
    checkCaller(context.env.incoming, access);
    return next();
  });
  app.post('*', bodyLimit({ maxSize: BODY_BYTES, onError: refuseBody }));

  const add = (method: Route['method'], path: string, answer: (request: HonoRequest) => Promise<object>): void => {
    app.on(method, path, async ({ req }) => {
      const result = await answer(req);
      return result instanceof Response ? result : Response.json(result);
    });
    app.all(path, ({ req }) => {
      const Allow = method.toUpperCase();
      throw new Refusal(405, `${path} does not take ${req.method}.`, `Use ${Allow}.`, { Allow });
    });
  };
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    add(route.method, `/${name}`, async (request) =>
      handlers[name as RouteName]((await inputOf(request, route)) as never),
    );
  }
  const description = openApi();
  add('get', '/openapi.json', async () => description);
  app.notFound(({ req }) => errorResponse(new Refusal(404, `There is no ${req.path}.`, 'See GET /openapi.json.')));
  return app;
}

function refuseBody(): never {
  throw new Refusal(413, `The body is larger than ${inMebibytes(BODY_BYTES)}.`, 'Split the diff, or use POST /review.');
}

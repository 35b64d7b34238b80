import type { HonoRequest } from 'hono';
import * as v from 'valibot';
import type { Route } from './protocol.ts';
import { Refusal } from './refusal.ts';

const SEE_DESCRIPTION = 'GET /openapi.json describes every request.';

/** A request's query or body, once it fits the route's schema. */
export async function inputOf(request: HonoRequest, { method, input }: Route): Promise<unknown> {
  const result = v.safeParse(input, method === 'get' ? queryOf(request) : await bodyOf(request));
  if (result.success) return result.output;
  throw new Refusal(400, result.issues.slice(0, 3).map(complaintOf).join(' '), SEE_DESCRIPTION);
}

/** An empty value, as from a filled-in template, is an absent one. */
function queryOf(request: HonoRequest): object {
  const entries = Object.entries(request.queries());
  const [repeated] = entries.find(([, values]) => values.length > 1) ?? [];
  if (repeated) throw new Refusal(400, `${repeated} is given more than once.`, SEE_DESCRIPTION);
  return Object.fromEntries(entries.flatMap(([name, [value]]) => (value ? [[name, value]] : [])));
}

async function bodyOf(request: HonoRequest): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.header('content-type') ?? '')) {
    throw new Refusal(415, 'The Content-Type is not application/json.', 'Send JSON, and say so in that header.');
  }
  // The parser's own message quotes a piece of the body, which may be part of a secret.
  const body = await request.json<unknown>().catch(() => undefined);
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  throw new Refusal(400, `The body is not ${body === undefined ? 'valid JSON' : 'a JSON object'}.`, SEE_DESCRIPTION);
}

/** It never quotes a value. */
function complaintOf(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (issue.type === 'strict_object')
    return `${field} is ${issue.expected === 'never' ? 'no known field' : 'missing'}.`;
  if (issue.kind === 'validation') return `${field} must be ${issue.message}.`;
  return `${field} must be ${issue.type === 'string' ? 'a string' : `one of ${issue.expected}`}.`;
}

import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import * as v from 'valibot';
import { inMebibytes } from '../change/limits.ts';
import { HttpRefusal } from './refusal.ts';

const BODY_BYTES = 8 << 20;
const SEE_DESCRIPTION = 'GET /openapi.json describes every request.';

export function validated(schema: v.GenericSchema, given: object): unknown {
  const result = v.safeParse(formOf(schema, given), given);
  if (result.success) return result.output;
  throw new HttpRefusal(400, result.issues.slice(0, 3).map(complaintOf).join(' '), SEE_DESCRIPTION);
}

/** Of a request's several forms, the one that shares most fields with it. Its faults are the ones to name. */
function formOf(schema: v.GenericSchema, given: object): v.GenericSchema {
  const forms = 'options' in schema ? (schema.options as v.StrictObjectSchema<v.ObjectEntries, undefined>[]) : [];
  const shared = ({ entries }: (typeof forms)[number]): number =>
    Object.keys(entries).filter((key) => key in given).length;
  return forms.toSorted((a, b) => shared(b) - shared(a))[0] ?? schema;
}

/** An empty value, as from a filled-in template, is an absent one. */
export function queryOf(parameters: Record<string, string[]>): object {
  const entries = Object.entries(parameters);
  const [repeated] = entries.find(([, values]) => values.length > 1) ?? [];
  if (repeated) throw new HttpRefusal(400, `${repeated} is given more than once.`, SEE_DESCRIPTION);
  return Object.fromEntries(entries.flatMap(([name, [value]]) => (value ? [[name, value]] : [])));
}

export async function bodyOf(incoming: IncomingMessage): Promise<object> {
  checkSize(Number(incoming.headers['content-length']));
  if (!/^application\/json\s*(;|$)/i.test(incoming.headers['content-type'] ?? '')) {
    throw new HttpRefusal(415, 'The Content-Type is not application/json.', 'Send JSON, and say so in that header.');
  }
  const body = await json(chunksOf(incoming)).catch((error) => {
    // The parser's own message quotes a piece of the body, which may be part of a secret.
    throw error instanceof HttpRefusal ? error : new HttpRefusal(400, 'The body is not valid JSON.', SEE_DESCRIPTION);
  });
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  throw new HttpRefusal(400, 'The body is not a JSON object.', SEE_DESCRIPTION);
}

async function* chunksOf(incoming: IncomingMessage): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    checkSize((size += chunk.length));
    yield chunk;
  }
}

function checkSize(bytes: number): void {
  if (bytes > BODY_BYTES) {
    throw new HttpRefusal(
      413,
      `The body is larger than ${inMebibytes(BODY_BYTES)}.`,
      'Split the diff, or use /review.',
    );
  }
}

/** It never quotes a value. */
function complaintOf(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (issue.type === 'strict_object')
    return `${field} is ${issue.expected === 'never' ? 'no known field' : 'missing'}.`;
  if (issue.kind === 'validation') return `${field} must be ${issue.message}.`;
  return `${field} must be ${issue.type === 'string' || issue.type === 'number' ? `a ${issue.type}` : `one of ${issue.expected}`}.`;
}

import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { ReportSchema } from '../core/report.ts';
import { VERSION } from '../core/version.ts';
import { ErrorSchema, ROUTES, type Route, STATUS_HEADER } from './protocol.ts';
import { STATUSES } from './refusal.ts';

function schemaOf(schema: GenericSchema): JsonSchema {
  return { ...toJsonSchema(schema, { target: 'draft-2020-12', typeMode: 'input' }), $schema: undefined };
}

function json(schema: GenericSchema): object {
  return { 'application/json': { schema: schemaOf(schema) } };
}

function inputOf({ method, input }: Route): object {
  if (method === 'post') return { requestBody: { required: true, content: json(input) } };
  const { properties = {}, required = [] } = schemaOf(input);
  const parameters = Object.entries(properties).map(([name, schema]) => {
    return { name, in: 'query', required: required.includes(name), schema };
  });
  return { parameters };
}

function answerOf({ output }: Route): object {
  if (output) return { description: 'The answer.', content: json(output) };
  return {
    description: 'The review.',
    headers: { [STATUS_HEADER]: { required: true, schema: schemaOf(ReportSchema.entries.status) } },
    content: { 'text/markdown': { schema: { type: 'string' } } },
  };
}

export function openApi(): object {
  const refusals = Object.entries(STATUSES).map(([status, description]) => {
    return [
      status,
      { description, content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } } },
    ];
  });
  const references = Object.keys(STATUSES).map((status) => [status, { $ref: `#/components/responses/${status}` }]);
  const paths = Object.entries<Route>(ROUTES).map(([name, route]) => {
    const responses = { 200: answerOf(route), ...Object.fromEntries(references) };
    return [
      `/${name}`,
      { [route.method]: { operationId: name, summary: route.summary, ...inputOf(route), responses } },
    ];
  });
  return {
    openapi: '3.1.0',
    info: { title: 'open-code-review', version: VERSION, license: { name: 'MIT', identifier: 'MIT' } },
    security: [{}, { token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      schemas: { Error: schemaOf(ErrorSchema) },
      responses: Object.fromEntries(refusals),
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}

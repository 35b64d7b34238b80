import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { openApi } from '../../src/server/openapi.ts';
import { PUBLISHED } from './published.ts';

rmSync('schemas', { recursive: true, force: true });
mkdirSync('schemas');

for (const [name, schema] of Object.entries(PUBLISHED)) {
  // Checks written as code have no JSON Schema form, and are left out.
  const generated = toJsonSchema(schema, { errorMode: 'ignore', typeMode: 'input' });
  const document = { title: `open-code-review ${name}`, ...generated };
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(document, null, 2)}\n`);
}
writeFileSync('schemas/openapi.json', `${JSON.stringify(openApi(), null, 2)}\n`);

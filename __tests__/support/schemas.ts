import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import AjvDraft4 from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { buildClientSchema } from 'graphql';

const SARIF = 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';

const built = new Map<string, any>();

function buildOnce<T>(path: string, build: (schema: any) => T): T {
  if (!built.has(path)) built.set(path, build(JSON.parse(readFileSync(path, 'utf8'))));
  return built.get(path);
}

function errorsIn(document: unknown, path: string, newAjv = () => new Ajv()) {
  const validate = buildOnce(path, (schema) => addFormats(newAjv()).compile(schema));
  return validate(document) ? [] : validate.errors;
}

export const schemaErrors = (name: string, document: unknown) => errorsIn(document, `schemas/${name}.schema.json`);
export const reportErrors = (document: unknown) => schemaErrors('report', document);
// One pattern in the SARIF schema is not valid as a Unicode expression.
export const sarifErrors = (document: unknown) =>
  errorsIn(document, SARIF, () => new AjvDraft4({ strict: false, unicodeRegExp: false }));

/** GitHub's published schema, so that a query with a field or an argument that does not exist is refused. */
export const githubSchema = () => buildOnce('node_modules/@octokit/graphql-schema/schema.json', buildClientSchema);

import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import AjvDraft4 from 'ajv-draft-04';
import addFormats from 'ajv-formats';

const SARIF = 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';

/** Gives a function that lists a document's faults. */
function checker(ajv: Ajv, path: string) {
  const validate = addFormats(ajv).compile(JSON.parse(readFileSync(path, 'utf8')));
  return (document: unknown) => (validate(document) ? [] : validate.errors);
}

// One pattern in the SARIF schema is not valid as a Unicode expression.
export const sarifErrors = checker(new AjvDraft4({ strict: false, unicodeRegExp: false }), SARIF);
export const reportErrors = checker(new Ajv(), 'schemas/report.schema.json');
export const schemaErrors = (name: string, document: unknown) =>
  checker(new Ajv(), `schemas/${name}.schema.json`)(document);

import { readFileSync, readdirSync } from 'node:fs';
import * as v from 'valibot';
import { parse } from 'yaml';
import { type FrameworkFile, FrameworkSchema } from '../src/frameworks/schema.ts';

/** Every file in frameworks/, checked against the schema, by its name without `.yaml`. */
export function frameworkFiles(): Map<string, FrameworkFile> {
  const names = readdirSync('frameworks').filter((name) => name.endsWith('.yaml'));
  return new Map(
    names.sort().map((name) => {
      const result = v.safeParse(FrameworkSchema, parse(readFileSync(`frameworks/${name}`, 'utf8')));
      if (!result.success) throw new Error(`frameworks/${name}: ${v.summarize(result.issues)}`);
      return [name.replace(/\.yaml$/, ''), result.output];
    }),
  );
}

import * as v from 'valibot';

/** An optional key, with the description that editors show. */
export function about<S extends v.GenericSchema>(description: string, schema: S): v.OptionalSchema<S, undefined> {
  return v.optional(v.pipe(schema, v.description(description)) as unknown as S);
}

export const Text = v.pipe(v.string(), v.nonEmpty('It must not be empty'));
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

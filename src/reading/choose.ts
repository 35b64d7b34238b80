import { CATALOGUE, DEFAULT_MODEL } from '../llm/catalogue.ts';
import { userDefault } from '../llm/store.ts';
import type { Policy } from '../policy/types.ts';
import type { ModelRequest } from './request.ts';

/** The model's name, or `none`. Undefined leaves the choice to an endpoint. */
export function chosenModel(request: ModelRequest, { model }: Pick<Policy, 'model'>): string | undefined {
  const local = CATALOGUE.some(({ name }) => name === model.name);
  const name = request.name || (request.endpoint ? (local ? undefined : model.name) : (model.name ?? userDefault()));
  if (name?.toLowerCase() === 'none') return 'none';
  return name ?? (request.endpoint ? undefined : DEFAULT_MODEL);
}

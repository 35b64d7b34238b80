import { CATALOGUE, DEFAULT_MODEL } from '../llm/catalogue.ts';
import { userDefault } from '../llm/store.ts';
import type { Policy } from '../policy/types.ts';
import type { ModelRequest } from './request.ts';

/** The model that the user or the policy named, or `none`. */
export function namedModel(request: ModelRequest, { model }: Pick<Policy, 'model'>): string | undefined {
  const local = CATALOGUE.some(({ name }) => name === model.name);
  const name = request.name || (request.endpoint ? (local ? undefined : model.name) : (model.name ?? userDefault()));
  return name?.toLowerCase() === 'none' ? 'none' : name;
}

/** The named model, or else the default. Undefined leaves the choice to an endpoint. */
export function chosenModel(request: ModelRequest, policy: Pick<Policy, 'model'>): string | undefined {
  return namedModel(request, policy) ?? (request.endpoint ? undefined : DEFAULT_MODEL);
}

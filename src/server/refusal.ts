import { ReviewError } from '../core/errors.ts';

export const STATUSES = {
  400: 'The request is malformed.',
  401: 'The token is missing or wrong.',
  403: 'The Host or Origin is foreign.',
  404: 'The address, commit, file, line or finding does not exist.',
  405: 'The address takes another method.',
  413: 'The body is too large.',
  415: 'The body is not declared as JSON.',
  422: 'The file is not text, or is too large.',
  429: 'The queue is full.',
  500: 'The policy, the model setting or the repository is at fault.',
  503: 'The server is shutting down.',
};

/** A request that is refused, with its HTTP status. */
export class HttpRefusal extends ReviewError {
  constructor(
    readonly status: keyof typeof STATUSES,
    message: string,
    remedy: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message, remedy);
  }
}

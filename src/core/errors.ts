/** A failure that the user can act on: the message names the cause, and the remedy says what to do next. */
export class ReviewError extends Error {
  constructor(
    message: string,
    readonly remedy: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A wrong option or input. No review takes place, so there is no report. */
export class UsageError extends ReviewError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

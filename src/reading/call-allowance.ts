const CALLS_A_QUESTION = 2;
const CALLS_A_FILE = 5;
const CALLS_A_REVIEW = 30;

/** Counts the look-ups of one review. A job that is run again repeats its calls, and they count once. */
export class CallAllowance {
  /** By file. */
  private readonly made = new Map<string, Set<string>>();

  /** Whether this question, which has made `earlier` calls, may make another. */
  allows(path: string, question: string, earlier: number): boolean {
    const inFile = this.made.get(path);
    if (inFile?.has(`${earlier} ${question}`)) return true;
    const inReview = [...this.made.values()].reduce((sum, calls) => sum + calls.size, 0);
    return earlier < CALLS_A_QUESTION && (inFile?.size ?? 0) < CALLS_A_FILE && inReview < CALLS_A_REVIEW;
  }

  take(path: string, question: string, earlier: number): boolean {
    if (!this.allows(path, question, earlier)) return false;
    this.made.set(path, (this.made.get(path) ?? new Set<string>()).add(`${earlier} ${question}`));
    return true;
  }
}

import { ReviewError } from '../core/errors.ts';

const MIB = 1024 * 1024;

export const LIMITS = {
  files: 100_000,
  fileBytes: 10 * MIB,
  fileLines: 300_000,
  /** Both sides of all files together. */
  totalBytes: 256 * MIB,
  totalLines: 5_000_000,
  patchBytes: 128 * MIB,
};

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

export const TOO_LARGE = `larger than ${inMebibytes(LIMITS.fileBytes)}`;

function atMost(bytes: number): string {
  return `${inMebibytes(bytes)} or ${LIMITS.totalLines.toLocaleString('en')} lines`;
}

export function patchTooLarge(name: string): ReviewError {
  return new ReviewError(`${name} has more than ${atMost(LIMITS.patchBytes)}.`, 'Split it, or review its range.');
}

/** What is left of one change's limits. */
export class Allowance {
  private bytes = LIMITS.totalBytes;
  private lines = LIMITS.totalLines;

  /** Takes the share of one text that is gone through `times` times, or says why it cannot be had. */
  refuses(bytes: number, lines: number, times = 1): string | undefined {
    if (bytes > LIMITS.fileBytes) return TOO_LARGE;
    if (lines > LIMITS.fileLines) return `longer than ${LIMITS.fileLines.toLocaleString('en')} lines`;
    if (bytes > this.bytes || lines * times > this.lines) {
      return `past the ${atMost(LIMITS.totalBytes)} that one review reads`;
    }
    this.bytes -= bytes;
    this.lines -= lines * times;
    return undefined;
  }
}

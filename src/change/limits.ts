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

/** What is left of one change's limits. */
export class Allowance {
  private bytes = LIMITS.totalBytes;
  private lines = LIMITS.totalLines;

  /** Takes the share of one text that is gone through `times` times, or says why it cannot be had. */
  refuses(bytes: number, lines: number, times = 1): string | undefined {
    if (bytes > LIMITS.fileBytes) return TOO_LARGE;
    if (lines > LIMITS.fileLines) return `longer than ${LIMITS.fileLines.toLocaleString('en')} lines`;
    if (bytes > this.bytes || lines * times > this.lines) {
      const most = `${inMebibytes(LIMITS.totalBytes)} or ${LIMITS.totalLines.toLocaleString('en')} lines`;
      return `past the ${most} that one review reads`;
    }
    this.bytes -= bytes;
    this.lines -= lines * times;
    return undefined;
  }
}

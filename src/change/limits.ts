import { ReviewError } from '../core/errors.ts';

const MIB = 1024 * 1024;

export const LIMITS = {
  files: 100_000,
  fileBytes: 10 * MIB,
  fileLines: 300_000,
  /** Both sides of all files together. */
  totalBytes: 256 * MIB,
  totalLines: 5_000_000,
  /** The part of that which large data files may take. */
  dataBytes: 64 * MIB,
  dataLines: 1_000_000,
  /** The versions of files within a range, which are searched for secrets. */
  historyBytes: 512 * MIB,
  patchBytes: 128 * MIB,
};

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

export const TOO_LARGE = `larger than ${inMebibytes(LIMITS.fileBytes)}`;

function atMost(bytes: number, lines: number): string {
  return `${inMebibytes(bytes)} or ${lines.toLocaleString('en')} lines`;
}

export function patchTooLarge(name: string): ReviewError {
  const most = atMost(LIMITS.patchBytes, LIMITS.totalLines);
  return new ReviewError(`${name} has more than ${most}.`, 'Split it, or review its range.');
}

/** Below this a file is configuration, which is where secrets are, rather than bulk. */
const SMALL = { bytes: 128 * 1024, lines: 3000 };

interface Size {
  bytes: number;
  lines: number;
}

/** What one change has used of its limits. */
export class Allowance {
  private readonly all: Size = { bytes: 0, lines: 0 };
  private readonly data: Size = { bytes: 0, lines: 0 };

  /** Takes the share of one text that is gone through `times` times, or says which limit it exceeds. */
  refuses({ bytes, lines }: Size, source: boolean, times = 1): string | undefined {
    if (bytes > LIMITS.fileBytes) return TOO_LARGE;
    if (lines > LIMITS.fileLines) return `longer than ${LIMITS.fileLines.toLocaleString('en')} lines`;
    const isBulk = !source && (bytes > SMALL.bytes || lines > SMALL.lines);
    const exceeds = (used: Size, mostBytes: number, mostLines: number): string | false =>
      (used.bytes + bytes > mostBytes || used.lines + lines * times > mostLines) && atMost(mostBytes, mostLines);
    const ofData = isBulk && exceeds(this.data, LIMITS.dataBytes, LIMITS.dataLines);
    if (ofData) return `past the ${ofData} of data that one review reads`;
    const ofAll = exceeds(this.all, LIMITS.totalBytes, LIMITS.totalLines);
    if (ofAll) return `past the ${ofAll} that one review reads`;
    for (const used of isBulk ? [this.all, this.data] : [this.all]) {
      used.bytes += bytes;
      used.lines += lines * times;
    }
    return undefined;
  }
}

import { closeSync, openSync, readSync } from 'node:fs';
import { oneLine } from '../report/escape.ts';
import type { Download } from '../reading/request.ts';
import type { Progress } from '../core/progress.ts';
import { isTerminal, log, showStatus } from './io.ts';

/** Quick work shows nothing. */
const QUIET_MS = 700;
const TERMINAL_MS = 100;
const LOG_MS = 10_000;

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** Shows long work on standard error: on one line in a terminal, and now and then in a log. */
export function progressDisplay(now: () => number = () => performance.now()): (progress: Progress) => void {
  const terminal = isTerminal(process.stderr);
  let due = now() + (terminal ? QUIET_MS : LOG_MS);
  let start = { stage: '', total: 0, done: 0, time: 0 };
  return ({ stage, message, done = 0, total = 0 }) => {
    const time = now();
    const fresh = stage !== start.stage || total !== start.total;
    if (fresh) start = { stage, total, done, time };
    // The model's steps are long, so each is worth showing as it starts.
    if (time < due && !(terminal && fresh && (stage === 'model' || stage === 'download'))) return;
    if (!terminal && total > 0 && done === total) return;
    due = time + (terminal ? TERMINAL_MS : LOG_MS);
    const parts = [oneLine(message)];
    if (total > 0) parts.push(`${Math.floor((100 * done) / total)}%`);
    if (done > start.done && done < total) {
      parts.push(`about ${duration((((time - start.time) / 1000) * (total - done)) / (done - start.done))} left`);
    }
    (terminal ? showStatus : log)(parts.join(', '));
  };
}

/** Asks whoever sits at the terminal. A script has nobody to ask, and gets the download. */
export async function confirmDownload({ name, bytes }: Download): Promise<boolean> {
  const size = (await import('../llm/download.ts')).sizeText(bytes);
  if (!process.stderr.isTTY || process.env.CI) {
    log(`Downloading the model ${name} (${size}).`);
    return true;
  }
  showStatus('');
  process.stderr.write(`The model ${oneLine(name)} is not here yet. Download it now (${size}, once)? [y/N] `);
  // Standard input may be the patch.
  const terminal = openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r');
  try {
    const answer = Buffer.alloc(256);
    return /^\s*y/i.test(answer.toString('utf8', 0, readSync(terminal, answer)));
  } finally {
    closeSync(terminal);
  }
}

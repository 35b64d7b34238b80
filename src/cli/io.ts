import picocolors from 'picocolors';
import { ReviewError, messageOf } from '../core/errors.ts';
import { printable } from '../report/escape.ts';

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isTerminal(stream));
}

/** Colours for standard output. */
export const style = picocolors.createColors(hasColour(process.stdout));

let statusShown = false;

/** One line on a terminal's standard error, which the next output replaces. Empty text clears it. */
export function showStatus(text: string): void {
  if (text || statusShown) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  statusShown = text !== '';
}

function write(stream: NodeJS.WriteStream, text: string): void {
  showStatus('');
  stream.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** The result, on standard output. */
export function print(text: string): void {
  write(process.stdout, text);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Anything that is not the result, on standard error. */
export function log(text: string): void {
  write(process.stderr, text.split('\n').map(printable).join('\n'));
}

export function reportError(error: unknown): void {
  if (error instanceof ReviewError) log(`error: ${error.message}\n${error.remedy}`);
  else log(`error: ${(process.env.OCR_DEBUG && (error as Error).stack) || messageOf(error)}`);
}

import { randomUUID } from 'node:crypto';
import { lstat, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { assetPath } from '../assets.ts';
import { UsageError } from '../core/errors.ts';

export const HOOKS = ['pre-commit', 'pre-push'] as const;
export type Hook = (typeof HOOKS)[number];

const BLOCK = /^# >>> open-code-review\b[^]*?^# <<< open-code-review\r?\n/m;
const SHELL_START = /^#!.*\b(ba|da|k|z)?sh\b.*\n/;
const NEW_HOOK = '#!/bin/sh\n';
const BACKUP_SUFFIX = '.before-ocr';
/** Runs a hook that could not take our lines itself. */
const WRAPPER = `${NEW_HOOK}[ ! -x "$0${BACKUP_SUFFIX}" ] || exec "$0${BACKUP_SUFFIX}" "$@"\n`;
/** Keeps every byte of someone else's script. */
const ENCODING = 'latin1';

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** It names Node and the program by their paths, because a graphical git client has a PATH of its own. */
function blockOf(hook: Hook, options: string[]): string {
  const run = `"$ocr_node" "$ocr_cli" hook run ${[hook, ...options.map(quote)].join(' ')}`;
  const lines = [
    `# >>> open-code-review: undo with ocr hook uninstall ${hook}`,
    `ocr_node=${quote(process.execPath)}`,
    `ocr_cli=${quote(assetPath('cli.js'))}`,
    '[ -x "$ocr_node" ] || ocr_node=node',
    '[ -f "$ocr_cli" ] || { echo "$ocr_cli is gone. Run ocr hook install again, or take its lines out of $0." >&2; exit 2; }',
    ...(hook === 'pre-commit'
      ? [`${run} || exit`]
      : // The rest of the hook needs the same standard input.
        [
          'ocr_refs=$(cat)',
          `printf '%s\\n' "$ocr_refs" | ${run} -- "$1" || exit`,
          '[ -z "$ocr_refs" ] || exec <<OCR',
          '$ocr_refs',
          'OCR',
        ]),
    '# <<< open-code-review\n',
  ];
  return Buffer.from(lines.join('\n')).toString(ENCODING);
}

async function replaceFile(path: string, text: string, mode: number): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { encoding: ENCODING, mode });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** The text is empty for a link, which is never written through. */
async function readHook(path: string): Promise<{ text: string; mode: number } | undefined> {
  const entry = await lstat(path).catch(() => undefined);
  return entry && { text: entry.isFile() ? await readFile(path, ENCODING) : '', mode: entry.mode };
}

/**
 * A shell script gets our lines at its top, so that it keeps its name and place, which hook managers rely on. Any
 * other hook is set aside and run afterwards.
 */
export async function installHook(path: string, hook: Hook, options: string[]): Promise<void> {
  const withBlock = (script: string): string =>
    script.replace(BLOCK, '').replace(SHELL_START, (start) => start + blockOf(hook, options));
  await mkdir(dirname(path), { recursive: true });
  const old = await readHook(path);
  if (!old) return replaceFile(path, withBlock(NEW_HOOK), 0o755);
  const runs = process.platform === 'win32' || old.mode & 0o100;
  if (runs && SHELL_START.test(old.text)) return replaceFile(path, withBlock(old.text), old.mode);

  if (await readHook(path + BACKUP_SUFFIX)) {
    throw new UsageError(`Both ${path} and ${path}${BACKUP_SUFFIX} exist.`, 'Remove the one that you no longer need.');
  }
  await rename(path, path + BACKUP_SUFFIX);
  await replaceFile(path, withBlock(WRAPPER), 0o755).catch(async (error) => {
    await rename(path + BACKUP_SUFFIX, path);
    throw error;
  });
}

/** Leaves things as they were before. False when the hook was not installed. */
export async function uninstallHook(path: string): Promise<boolean> {
  const old = await readHook(path);
  if (!old || !BLOCK.test(old.text)) return false;
  const rest = old.text.replace(BLOCK, '');
  if (rest === WRAPPER && (await readHook(path + BACKUP_SUFFIX))) await rename(path + BACKUP_SUFFIX, path);
  else if (rest === NEW_HOOK || rest === WRAPPER) await rm(path);
  else await replaceFile(path, rest, old.mode);
  return true;
}

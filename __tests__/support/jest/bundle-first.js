import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const WATCHED = [
  'src',
  'scripts',
  'rules',
  'frameworks',
  'prompts',
  'exam',
  'dist',
  'package.json',
  'package-lock.json',
];

function digest(paths) {
  const hash = createHash('sha256');
  for (const path of paths.filter(existsSync)) {
    const isFolder = statSync(path).isDirectory();
    hash.update(path).update(isFolder ? digest(readdirSync(path).map((name) => join(path, name))) : readFileSync(path));
  }
  return hash.digest('hex');
}

// Tests run the real bundle and read its grammars and rules, so it must match the source.
export default function bundleFirst(_, { cacheDirectory, id }) {
  const folder = join(cacheDirectory, `ocr-${id}`);
  const stamp = join(folder, 'bundled');
  // The commands that the tests start share their compiled code here, and leave the user's own cache alone.
  process.env.XDG_CACHE_HOME = process.env.NODE_COMPILE_CACHE = folder;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest(WATCHED)) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/bundle/index.ts'], { stdio: 'inherit' });
  mkdirSync(folder, { recursive: true });
  writeFileSync(stamp, digest(WATCHED));
}

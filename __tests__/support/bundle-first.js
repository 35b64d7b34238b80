import { execFileSync } from 'node:child_process';
import process from 'node:process';

// Tests run the real bundle and read its grammars and rules, so it must match the source.
export default function bundleFirst() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/bundle/index.ts'], { stdio: 'inherit' });
}

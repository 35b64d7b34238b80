// Runs Semgrep as a diff reviewer: node semgrep.ts BASE [FILE...]
import { review } from './change.ts';
import { scanWithSemgrep } from './semgrep-scan.ts';

await review((changed) => scanWithSemgrep(changed, 1));

// Runs the examples of the built-in rules whose id holds one of the arguments, without bundling.
import { testExamples } from '../src/engine/examples.ts';
import { builtInRules } from './rule-files.ts';

const wanted = process.argv.slice(2);
let count = 0;
let failed = 0;
for (const rule of await builtInRules(wanted.length > 0 ? wanted : undefined)) {
  for (const { kind, number, example, failure } of await testExamples(rule)) {
    count++;
    if (!failure) continue;
    failed++;
    console.log(`${rule.id}, ${kind} example ${number}: ${failure}\n${example.after.trimEnd().replace(/^/gm, '    ')}`);
  }
}
console.log(`${count - failed} of ${count} examples pass`);
process.exitCode = failed > 0 || count === 0 ? 1 : 0;

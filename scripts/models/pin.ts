// Converts a catalogue model without checking the result, and prints the size and the hash to pin in the catalogue.
import { catalogueEntry } from '../../src/llm/catalogue.ts';
import { writeRest } from '../../src/llm/convert/convert.ts';
import { planConversion } from '../../src/llm/convert/plan.ts';
import { digestOf } from '../../src/llm/download.ts';

const [name = '', output] = process.argv.slice(2);
const entry = catalogueEntry(name);
if (!entry?.conversion || !output) {
  console.error('Usage: tsx scripts/models/pin.ts NAME OUTPUT.gguf, for a catalogue entry that has a conversion');
  process.exit(2);
}

const checkpoint = { ...entry, ...entry.conversion };
const plan = await planConversion(checkpoint, {});
await writeRest(name, checkpoint, plan, { part: output, have: 0 }, {});
console.log({ sha256: (await digestOf(output)).toString('hex'), bytes: plan.bytes });

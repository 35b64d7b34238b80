import type { Question } from '../../src/llm/answers.ts';
import { faultMaterial, faultQuestion } from '../../src/reading/faults.ts';
import type { Desk } from '../../src/reading/job.ts';
import type { Reading } from '../../src/reading/plan.ts';

type Design = (desk: Desk, reading: Reading) => Promise<Question>;

const shipped: Design = async (desk, { slice, topics: [topic] }) => {
  if (!topic) throw new Error('A reading has a topic');
  return faultQuestion(await faultMaterial(desk, slice), topic);
};

const asking =
  (gist: string): Design =>
  async (...place) => ({ ...(await shipped(...place)), gist, question: `${gist} Answer Yes or No.` });

const withContext =
  (...context: NonNullable<Desk['policy']['model']['context']>): Design =>
  (desk, reading) =>
    shipped({ ...desk, policy: { ...desk.policy, model: { context } } }, reading);

const EXAMPLES: [diff: string, question: string, answer: string][] = [
  ['-if (user && user.admin) {\n+if (user.admin) {', 'Can the new code crash on a null value?', 'Yes'],
  [' rows = []\n-if rows is not None:\n- show(rows)\n+show(rows)', 'Can the new code crash on a null value?', 'No'],
  ['-n = count(a); return n;\n+return count(a);', 'Does the new code give a wrong result?', 'No'],
  [' f = open(path)\n data = f.read()\n-f.close()', 'Does the new code leak a resource?', 'Yes'],
  ['-for (i = 0; i <= len; i++)\n+for (i = 0; i < len; i++)', 'Does the new code have an off-by-one error?', 'No'],
  ['-if (size > limit) return;\n write(buffer, size);', 'Does the new code miss a necessary check?', 'Yes'],
];

/** Ways to put the question about one slice. */
export const DESIGNS: Record<string, Design> = {
  shipped,
  general: asking('Does this change introduce a bug?'),
  'same-behaviour': asking('Does the new code behave the same as the old?'),
  async 'two-versions'(desk, reading) {
    const diff = await desk.library.diff(reading.slice.file, reading.slice.lines, 'bare');
    const without = (mark: string): string =>
      diff.flatMap((line) => (line[0] === mark ? [] : line.slice(1))).join('\n');
    const material = `Old code:\n\`\`\`\n${without('+')}\n\`\`\`\nNew code:\n\`\`\`\n${without('-')}\n\`\`\`\n`;
    return { ...(await shipped(desk, reading)), material };
  },
  async examples(...place) {
    const question = await shipped(...place);
    const solved = EXAMPLES.map(([diff, asked, answer]) => `\`\`\`diff\n${diff}\n\`\`\`\n${asked} ${answer}\n\n`);
    return { ...question, material: `Examples:\n${solved.join('')}${question.material}` };
  },
  function: withContext('function'),
  structure: withContext('structure'),
  neighbours: withContext('definitions', 'callers'),
};

import * as v from 'valibot';
import type { ChangedFile } from '../change/types.ts';
import type { ModelToolCall } from '../core/answer.ts';
import type { Ask, Question } from '../llm/answers.ts';
import { fill } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import { TOOLS } from '../checks/registry.ts';
import { passage } from './code.ts';
import { EXTRA_CHARACTERS, calledOn, definitionsOf, openFile, usesOf } from './context.ts';
import type { Desk } from './job.ts';
import { choice, readJson } from './shape.ts';

export const CALLS_A_FILE = 5;
export const CALLS_A_REVIEW = 30;
const CALLS_A_QUESTION = 2;
const RULE_TOOLS_OFFERED = 3;
const LINES_READ = 12;

/** Look-ups that the model may ask for. It picks from a list that code makes, so it cannot reach past the commit. */
export class Toolbox {
  /** By file. A job that is run again repeats its calls, and they count once. */
  private readonly made = new Map<string, Set<string>>();

  constructor(private readonly desk: Omit<Desk, 'toolbox'>) {}

  /** Lets the model choose one look-up, and gives the question with its result. Undefined when there is none. */
  async deepen(ask: Ask, question: Question, file: ChangedFile, lines: number[]): Promise<Question | undefined> {
    const earlier = question.toolCalls ?? [];
    const id = `${lines[0]} ${question.gist} ${earlier.length}`;
    if (earlier.length === CALLS_A_QUESTION || !this.reserve(file.path, id)) return undefined;

    const offers = await this.offers(file, lines);
    for (const { tool, argument } of earlier) offers.delete(`${tool} ${argument}`.trim());
    const calls = [...offers.keys(), 'none'];
    const text = fill('context', 'choose', { question: question.gist, calls: calls.join(', ') });
    const write = { maxTokens: 80, shape: choice('call', calls) };
    const { text: written } = await ask({ ...question, question: text, gist: text, write });
    const call = readJson(written, v.object({ call: v.string() }))?.call ?? '';
    const run = offers.get(call);
    if (!run) return undefined;

    const [tool = '', ...words] = call.split(' ');
    const result = (await run()).slice(0, EXTRA_CHARACTERS) || 'nothing';
    const record: ModelToolCall = { tool, argument: words.join(' '), result };
    const material = question.material + fill('context', 'result', { call, text: result });
    return { ...question, material, toolCalls: [...earlier, record] };
  }

  private reserve(path: string, id: string): boolean {
    const inFile = this.made.get(path) ?? new Set();
    const inReview = [...this.made.values()].reduce((sum, calls) => sum + calls.size, 0);
    if (!inFile.has(id) && (inFile.size === CALLS_A_FILE || inReview === CALLS_A_REVIEW)) return false;
    this.made.set(path, inFile.add(id));
    return true;
  }

  private async offers(file: ChangedFile, lines: number[]): Promise<Map<string, () => Promise<string>>> {
    const { desk } = this;
    const code = await desk.library.open(file.path, file.after);
    const [line = 1] = lines;
    const changed = desk.change.files.filter(({ path }) => inScope(desk.policy, path));
    const offers = new Map<string, () => Promise<string>>();

    for (const other of [file, ...changed.filter((each) => each !== file && each.after !== null).slice(0, 2)]) {
      const middle = other === file ? line : (other.hunks[0]?.newStart ?? 1);
      offers.set(`read_file ${desk.library.mask(other.path)}`, async () => {
        const read = await openFile(desk, other.path);
        return read ? passage(read, middle - LINES_READ, middle + LINES_READ) : '';
      });
    }
    for (const name of calledOn(code, lines).slice(0, 4)) {
      offers.set(`search_symbol ${name}`, async () => (await definitionsOf(desk, [name])) || usesOf(desk, name));
    }
    offers.set('list_changed_files', async () =>
      desk.library.mask(changed.map((it) => `${it.status} ${it.path}`).join('\n')),
    );

    // Only the rule tools that have something to say near these lines are worth a place in the list.
    let offered = 0;
    for (const tool of TOOLS.values()) {
      const args = v.safeParse(tool.args, {});
      if (!('find' in tool) || !args.success || offered === RULE_TOOLS_OFFERED) continue;
      const near = tool.find(code, args.output).filter((match) => Math.abs(match.line - line) <= LINES_READ);
      if (near.length === 0) continue;
      offered++;
      offers.set(tool.name, async () =>
        [tool.description, ...near.map((it) => passage(code, it.line, it.line))].join('\n'),
      );
    }
    return offers;
  }
}

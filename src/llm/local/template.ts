import { Template } from '@huggingface/jinja';
import type { Message } from '../conversation.ts';

/** Stands in for each message, so that a template never acts on a message's text. */
const SLOT = '\uE000';
/** For a model that has no template. */
const PLAIN = "{% for message in messages %}{{ message.content + '\\n' }}{% endfor %}{{ 'Answer:\\n' }}";
/** A template that printed today's date would change the answers from day to day. */
const DATE = '01 January 2026';

const OPEN_THOUGHT = /<think>\s*$/;
export const END_OF_THOUGHT = '</think>';

/** A model's chat template. */
export class ChatTemplate {
  readonly hasSystemRole: boolean;
  readonly canThink: boolean;
  private readonly template: Template;

  constructor(
    source: string | undefined,
    private readonly tokens: { bos: string; eos: string },
  ) {
    this.template = new Template((source || PLAIN).replaceAll('strftime_now', 'fixed_date'));
    const [direct, thinking] = [false, true].map((think) => this.render(['user'], think).at(-1) ?? '');
    this.canThink = [direct, thinking].some((end) => end?.includes('<think>'));
    try {
      this.hasSystemRole = !!this.render(['system', 'user'], false);
    } catch {
      this.hasSystemRole = false;
    }
  }

  /** The text before each message, and last, the text up to the answer or, with `think`, up to the first thought. */
  frame(roles: Message['role'][], think: boolean): string[] {
    const parts = this.render(roles, think);
    const end = parts.pop() ?? '';
    if (think) return [...parts, OPEN_THOUGHT.test(end) ? end : `${end}<think>\n`];
    // A model that insists on thinking gets an empty thought.
    return [...parts, end.replace(OPEN_THOUGHT, `<think>\n\n${END_OF_THOUGHT}\n\n`)];
  }

  private render(roles: Message['role'][], think: boolean): string[] {
    const parts = this.template
      .render({
        messages: roles.map((role) => ({ role, content: SLOT })),
        add_generation_prompt: true,
        enable_thinking: think,
        bos_token: this.tokens.bos,
        eos_token: this.tokens.eos,
        date_string: DATE,
        fixed_date: () => DATE,
      })
      .split(SLOT);
    if (parts.length !== roles.length + 1) throw new Error('it does not show each message once');
    return parts;
  }
}

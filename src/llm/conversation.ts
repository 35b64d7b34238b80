import type { Query, JsonShape, Tool, ToolCall } from './engine.ts';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  text: string;
}

/** The conversation in the roles that every chat template has. Tool calls and their results become text. */
export function plainMessages({ system, material, question, turns = [] }: Query): Message[] {
  const messages: Message[] = system ? [{ role: 'system', text: system }] : [];
  const add = (role: Message['role'], text: string): void => {
    const last = messages.at(-1);
    // Some templates insist that the roles take turns.
    if (last?.role === role) last.text += `\n\n${text}`;
    else messages.push({ role, text });
  };
  add('user', material + question);
  let calls: ToolCall[] = [];
  for (const turn of turns) {
    if (turn.role === 'user') add('user', turn.text);
    else if (turn.role === 'tool') {
      add('user', `Result of ${calls.find(({ id }) => id === turn.callId)?.name}:\n${turn.text}`);
    } else {
      calls = turn.calls ?? [];
      add('assistant', [turn.text, ...calls.map(callText)].filter(Boolean).join('\n'));
    }
  }
  return messages;
}

/** For a model that has no system role. */
export function withoutSystem({ system, material, ...rest }: Query): Query {
  return { ...rest, material: system ? `${system}\n\n${material}` : material };
}

/** For a server that cannot be held to a schema. */
export function withSchemaInPrompt(query: Query, shape: JsonShape): Query {
  const request = `Answer with JSON alone, under this JSON Schema:\n${JSON.stringify(shape)}`;
  return { ...query, question: `${query.question}\n\n${request}` };
}

/** For the built-in engine, whose grammar lets the model write such a call in place of its answer. */
export function withToolsInPrompt(query: Query, tools: Tool[]): Query {
  const offer = [
    'Before you answer you may call a tool, by writing {"tool": NAME, "arguments": {…}} alone. The tools are:',
    ...tools.map((tool) => JSON.stringify(tool)),
  ];
  return { ...query, question: `${query.question}\n\n${offer.join('\n')}` };
}

function callText(call: ToolCall): string {
  return `{"tool":${JSON.stringify(call.name)},"arguments":${call.arguments}}`;
}

import type { Comment, Conversation } from './conversation.ts';
import { ownThreads } from './line-comments.ts';
import { isOurs } from './markers.ts';
import type { Mention } from './tracking.ts';

/** Someone's `/ocr dismiss`. Whether they may is not known yet. */
export interface DismissCommand extends Mention {
  by: string;
  reason: string;
}

// Indented by four it is code, and after `>` it is a quotation.
const COMMAND = /^ {0,3}\/ocr[ \t]+dismiss(?:[ \t]+`?([0-9a-f]{16})\b`?[:,]?)?(?:[ \t]+(.*))?$/i;

export function dismissCommands({ comments, reviews, threads }: Conversation, channel: string): DismissCommand[] {
  const refsOf = new Map(ownThreads(threads, channel).map(({ thread, findings }) => [thread, findings]));
  const files = new Map([...refsOf.values()].flat().map(({ fingerprint, file }) => [fingerprint, file]));
  return [
    ...[...comments, ...reviews].flatMap((comment) => commandsIn(comment, [])),
    ...threads.flatMap((thread) => {
      const fingerprints = (refsOf.get(thread) ?? []).map(({ fingerprint }) => fingerprint);
      return thread.comments.nodes.flatMap((comment) => commandsIn(comment, fingerprints));
    }),
  ].map((command) => ({ ...command, file: files.get(command.fingerprint) }));
}

function commandsIn(comment: Comment, ofThread: string[]): DismissCommand[] {
  // Bots repeat what others write. So do we, and with a personal token we write as a person.
  if (comment.author?.__typename !== 'User' || isOurs(comment)) return [];
  const by = comment.author.login;
  return visibleLines(comment.body).flatMap((line) => {
    const [, named, text] = COMMAND.exec(line) ?? [];
    const reason = text?.trim();
    if (!reason) return [];
    return (named ? [named.toLowerCase()] : ofThread).map((fingerprint) => ({ fingerprint, by, reason }));
  });
}

/** The lines outside code fences and hidden HTML comments, where pasted text could carry a command. */
function visibleLines(body: string): string[] {
  let fence = '';
  return body
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .split(/\r?\n/)
    .filter((line) => {
      const [, mark = '', info] = /^ {0,3}(`{3,}|~{3,})(.*)/.exec(line) ?? [];
      if (!fence) fence = info?.includes('`') && mark.startsWith('`') ? '' : mark;
      else if (mark.startsWith(fence) && !info?.trim()) fence = '';
      return !fence;
    });
}

import { soundsWritten } from '../frameworks/guesses.ts';
import type { SinkKind } from '../frameworks/kinds.ts';
import { constantOf } from '../semantic/constants.ts';
import { child } from '../syntax/nodes.ts';
import { type Arrival, hasMarkup, inSqlQuotes, isShellArgument } from './arrival.ts';

// A library cannot know what it is given. An application holds its callers, its pages and its server, so a weak source
// counts there only where the text is probably a user's.

const READS_ATTRIBUTE = /^(getAttribute|attr|data|dataset)$/;
const READS_TEXT = /^(textContent|innerText|text|val|value)$/;
const PARSES_HTML = /html/i;
const INPUT_NAME = /^\$?(param|query|search|term|input)$/;

function isRecordsText({ flow, name }: Arrival): boolean {
  return flow.fields.length > 0 && name !== 'name' && soundsWritten(name);
}

function isUsersParameter(sinkKind: SinkKind, at: Arrival): boolean {
  switch (sinkKind) {
    case 'shell':
      return isShellArgument(at);
    case 'sql':
    case 'statement':
      return inSqlQuotes(at);
    case 'html':
      return isRecordsText(at) || INPUT_NAME.test(at.name);
    default:
      return sinkKind === 'custom';
  }
}

/** A page's attributes, and what its server or its storage gives it whole, are the application's own markup. */
function isUsersStoredText(sinkKind: SinkKind, at: Arrival): boolean {
  const { origin } = at.flow;
  const reader = origin.name ?? '';
  if (sinkKind !== 'html') return sinkKind !== 'markup' || soundsWritten(at.name);
  if (READS_ATTRIBUTE.test(reader)) {
    const key = constantOf(child(origin, 'argument') ?? origin);
    return hasMarkup(at) && soundsWritten(typeof key === 'string' ? key : at.name);
  }
  return hasMarkup(at) || (PARSES_HTML.test(at.sink) && (READS_TEXT.test(reader) || isRecordsText(at)));
}

/** Whether a path that would be a fault in a library is probably one in an application too. */
export function mattersInApplication(sinkKind: SinkKind, at: Arrival): boolean {
  const { flow, module } = at;
  if (flow.kind === 'parameter') return isUsersParameter(sinkKind, at);
  if (flow.kind === 'stored') return isUsersStoredText(sinkKind, at);
  if (flow.kind === 'unknown') return sinkKind === 'html';
  // Browsers encode the markup in a page's address.
  if (sinkKind === 'markup' && flow.origin.name === 'href' && !flow.decoded) return false;
  // A helper that only joins a path is judged where its callers use that path.
  return flow.origin.program === module.program || (sinkKind !== 'join' && !flow.guessed);
}

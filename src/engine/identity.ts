import { secretsIn } from '../checks/secrets.ts';
import { shortHash } from '../core/hash.ts';
import { countWhile } from '../core/order.ts';
import type { Node, Program } from '../languages/program.ts';
import { type Secret, isGuessable } from '../secrets/find.ts';
import { maskSpans } from '../secrets/mask.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { child, find, functionName, textOf, walk } from '../syntax/nodes.ts';
import { placeOf } from '../syntax/place.ts';
import { type Source, offsetOfLine } from '../syntax/source.ts';
import { nodeAt } from './region.ts';

/** What tells one faulty statement from another, free of line numbers and layout. */
export interface Identity {
  /** The statement's first line. */
  line: number;
  /** The innermost named function, such as `Cart.total`. */
  function: string;
  /** As `function`, but it also names a callback by its call, such as `get '/list'`. Empty at the top level. */
  scope: string;
  code: string;
  /** The code without passwords, which a hash of it would let anyone guess. */
  safeCode: string;
  /** The code without its variables' names. */
  shape: string;
  /** Its longest word that no renaming or formatting changes. */
  word: string;
  /** Absent where it was read as a line of text. */
  statement?: Node;
}

/** Past this a statement is a table, whose rows have nothing to do with each other. */
const LONGEST_STATEMENT = 12;
const HOLDS_STATEMENTS = new Set(['file', 'block', 'class', 'case']);

/** Comments are no part of it, unless the match is `inComment`. */
export function identityOf(source: Source, line: number, inComment = false): Identity {
  const { program } = source;
  const text = source.lines[line - 1] ?? '';
  const lineStart = offsetOfLine(source, line);
  const place = program && placeOf(program, line);
  const names = { function: place?.functionName ?? '', scope: program ? scopeOf(program, place?.function) : '' };
  const asText = (): Identity => ({ line, ...names, ...spellings(source, lineStart, lineStart + text.length, text) });
  if (!program || inComment) return asText();

  // A line that closes one statement and goes on, as `} else if (…) {` does, belongs to what follows.
  const offset = lineStart + Math.max(0, text.search(/[^\s})\]]/));
  let statement: Node = nodeAt(program.root, offset);
  while (statement.parent && !HOLDS_STATEMENTS.has(statement.parent.kind)) statement = statement.parent;
  const body = statement.parent && find(statement, (node) => node.kind === 'block' || node.role === 'body');
  const [end, endLine] = body ? [body.start, body.line] : [statement.end, statement.endLine];
  if (!statement.parent || offset >= end || endLine - statement.line > LONGEST_STATEMENT) return asText();

  // What else stands on its last line counts too, or a fault could hide behind an old statement.
  const rest = source.text.slice(end, offsetOfLine(source, endLine + 1));
  const tail = /^[\s;]*(\/\/|#|\/\*)/.test(rest) ? '' : rest;
  let shape = '';
  let at = statement.start;
  walk(statement, (node) => {
    if (node.kind === 'name' && node.role !== 'callee' && node.start >= at && node.end <= end) {
      shape += `${source.text.slice(at, node.start)}_`;
      at = node.end;
    }
    return node.start < end;
  });
  shape += source.text.slice(at, end) + tail;
  return { line: statement.line, ...names, ...spellings(source, statement.start, end + tail.length, shape), statement };
}

function spellings(
  source: Source,
  start: number,
  end: number,
  shape: string,
): Pick<Identity, 'code' | 'safeCode' | 'shape' | 'word'> {
  const text = source.text.slice(start, end);
  const passwords = secretsBetween(source, start, end).filter(isGuessable);
  const spans = passwords.map((secret) => ({ start: Math.max(0, secret.start - start), end: secret.end - start }));
  return {
    code: withoutLayout(text),
    safeCode: withoutLayout(maskSpans(text, spans)),
    shape: withoutLayout(shape),
    word: (shape.match(/[A-Za-z]+/g) ?? []).reduce(
      (longest, word) => (word.length > longest.length ? word : longest),
      '',
    ),
  };
}

function secretsBetween(source: Source, start: number, end: number): Secret[] {
  const all = secretsIn(source);
  return all.slice(
    countWhile(all, (secret) => secret.start < start),
    countWhile(all, (secret) => secret.start < end),
  );
}

/** The names of a function and of the classes and functions around it. */
export function scopeOf(program: Program, inner: Node | undefined): string {
  const names: string[] = [];
  for (let node = inner; node; node = node.parent) {
    const name = node.kind === 'function' ? (functionName(node) ?? callbackName(program, node)) : undefined;
    if (name) names.unshift(name);
    else if (node.kind === 'class' && node.name && names.length > 0) names.unshift(node.name);
  }
  return names.join('.');
}

function callbackName(program: Program, { parent }: Node): string | undefined {
  const label = parent?.kind === 'call' ? child(parent, 'argument') : undefined;
  return label?.kind === 'string' ? `${parent?.name} ${withoutLayout(textOf(program, label))}` : undefined;
}

/** Survives a rebase, a reformat and a move of the function. `bindFingerprints` then ties it to its file. */
export function fingerprintOf(ruleId: string, { scope, safeCode }: Pick<Identity, 'scope' | 'safeCode'>): string {
  return shortHash(ruleId, scope, safeCode);
}

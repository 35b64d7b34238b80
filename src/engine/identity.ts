import { shortHash } from '../core/hash.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { find, walk } from '../syntax/nodes.ts';
import { placeOf } from '../syntax/place.ts';
import type { Node } from '../languages/program.ts';
import { offsetOfLine } from '../syntax/source.ts';
import type { Source } from '../syntax/source.ts';
import { nodeAt } from './region.ts';

/** What tells one faulty statement from another, free of line numbers and layout. */
export interface Identity {
  /** The statement's first line. */
  line: number;
  function: string;
  code: string;
  /** The code without its variables' names. */
  shape: string;
}

/** Past this a statement is a table, whose rows have nothing to do with each other. */
const LONGEST_STATEMENT = 12;
const HOLDS_STATEMENTS = new Set(['file', 'block', 'class', 'case']);

/** Comments are no part of it, unless the match is `inComment`. */
export function identityOf(source: Source, line: number, inComment = false): Identity {
  const { program } = source;
  const text = source.lines[line - 1] ?? '';
  const plain = withoutLayout(text);
  if (!program) return { line, function: '', code: plain, shape: plain };
  const name = placeOf(program, line).functionName ?? '';

  // A line that closes one statement and goes on, as `} else if (…) {` does, belongs to what follows.
  const offset = offsetOfLine(source, line) + Math.max(0, text.search(/[^\s})\]]/));
  let statement: Node = nodeAt(program.root, offset);
  while (statement.parent && !HOLDS_STATEMENTS.has(statement.parent.kind)) statement = statement.parent;
  const body = statement.parent && find(statement, (node) => node.kind === 'block' || node.role === 'body');
  const [end, endLine] = body ? [body.start, body.line] : [statement.end, statement.endLine];
  if (inComment || !statement.parent || offset >= end || endLine - statement.line > LONGEST_STATEMENT) {
    return { line, function: name, code: plain, shape: plain };
  }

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
  return {
    line: statement.line,
    function: name,
    code: withoutLayout(source.text.slice(statement.start, end) + tail),
    shape: withoutLayout(shape + source.text.slice(at, end) + tail),
  };
}

/** Survives a rebase, a reformat, and a move of the function to another place or file. */
export function fingerprintOf(ruleId: string, { function: name, code }: Pick<Identity, 'function' | 'code'>): string {
  return shortHash(ruleId, name, code);
}

/**
 * Gives each repeat of a fingerprint the next one in a chain. Findings go in by file and line. Doing this to shards
 * and then again to their union gives the same as doing it once to the whole.
 */
export function makeFingerprintsUnique(findings: { fingerprint: string }[]): void {
  const taken = new Set<string>();
  const reached = new Map<string, string>();
  for (const finding of findings) {
    let fingerprint = reached.get(finding.fingerprint) ?? finding.fingerprint;
    while (taken.has(fingerprint)) fingerprint = shortHash(fingerprint);
    reached.set(finding.fingerprint, fingerprint);
    taken.add((finding.fingerprint = fingerprint));
  }
}

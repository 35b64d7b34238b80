import { deflateRawSync, inflateRawSync } from 'node:zlib';
import * as v from 'valibot';
import type { Comment } from './conversation.ts';

// A marker is the hidden first line of a comment of ours. Quoted text is never first, so it cannot pass for one.
// `channel` keeps apart the comments of two jobs that review one pull request under different policies.

const PREFIX = '<!-- open-code-review v1 ';
const LONGEST_STATE_BYTES = 1_000_000;

export interface MarkerKind<State> {
  name: string;
  schema: v.GenericSchema<State>;
}

export function writeMarker<State>(kind: MarkerKind<State>, channel: string, state: State): string {
  return `${PREFIX}${kind.name} ${channel} ${deflateRawSync(JSON.stringify(state)).toString('base64')} -->\n`;
}

export function isOurs(comment: Comment): boolean {
  return comment.viewerDidAuthor && comment.body.startsWith(PREFIX);
}

export function hasMarker<State>(comment: Comment, kind: MarkerKind<State>, channel: string): boolean {
  return comment.viewerDidAuthor && comment.body.startsWith(`${PREFIX}${kind.name} ${channel} `);
}

/** Undefined for anyone else's comment, and for a marker that an edit has damaged. */
export function readMarker<State>(comment: Comment, kind: MarkerKind<State>, channel: string): State | undefined {
  if (!hasMarker(comment, kind, channel)) return undefined;
  const [, , packed = ''] = comment.body.slice(PREFIX.length).split(' ', 3);
  try {
    const json = inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: LONGEST_STATE_BYTES });
    return v.parse(kind.schema, JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}

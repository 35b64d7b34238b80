import { expect, test } from '@jest/globals';
import { dismissCommands } from '../../src/github/commands.ts';
import { LINE } from '../../src/github/line-comments.ts';
import { writeMarker } from '../../src/github/markers.ts';

const ID = 'a7f3e2b1c9d04e55';
const MARKER = writeMarker(LINE, 'c', { findings: [{ fingerprint: ID, file: 'a.js', source: 'rule' }] });

const comment = (body: string, parts = {}) => ({
  id: '1',
  body,
  author: { __typename: 'User', login: 'maintainer' },
  viewerDidAuthor: false,
  ...parts,
});
const commandsOf = (parts: object) => dismissCommands({ comments: [], reviews: [], threads: [], ...parts } as any, 'c');
const inThread = (opening: object, reply: string) =>
  commandsOf({ threads: [{ comments: { nodes: [opening, comment(reply)] } }] });
const GRANTED = [{ fingerprint: ID, by: 'maintainer', reason: 'it is safe' }];

test.each([
  `/ocr dismiss ${ID} it is safe`,
  `Looked at it.\r\n\r\n/ocr dismiss ${ID} it is safe\r\n`,
  ` /OCR  Dismiss \`${ID.toUpperCase()}\`: it is safe `,
  `\`\`\`js\ncode\n\`\`\`\n/ocr dismiss ${ID} it is safe`,
])('%j is a command, in a comment or a review', (body) => {
  expect(commandsOf({ comments: [comment(body)] })).toEqual(GRANTED);
  expect(commandsOf({ reviews: [comment(body)] })).toEqual(GRANTED);
});

test.each([
  `/ocr dismiss ${ID}`,
  '/ocr dismiss it is safe',
  `> /ocr dismiss ${ID} quoted`,
  `    /ocr dismiss ${ID} indented`,
  `Do not /ocr dismiss ${ID} this`,
  `\`\`\`\n/ocr dismiss ${ID} pasted\n\`\`\``,
  `\`\`\`\`\n\`\`\`\n/ocr dismiss ${ID} pasted\n\`\`\`\``,
  `<!--\n/ocr dismiss ${ID} hidden\n-->`,
])('%j is not', (body) => {
  expect(commandsOf({ comments: [comment(body)] })).toEqual([]);
});

test('bots, deleted accounts and our own comments give no commands', () => {
  const body = `/ocr dismiss ${ID} echoed`;
  const comments = [
    comment(body, { author: { __typename: 'Bot', login: 'maintainer' } }),
    comment(body, { author: null }),
    comment(MARKER + body, { viewerDidAuthor: true }),
  ];
  expect(commandsOf({ comments })).toEqual([]);
});

test('a reply needs no fingerprint, but only in a thread that we opened', () => {
  const reply = '/ocr dismiss it is safe';
  expect(inThread(comment(MARKER, { viewerDidAuthor: true }), reply)).toEqual([{ ...GRANTED[0], file: 'a.js' }]);
  expect(inThread(comment(MARKER, { viewerDidAuthor: true }), `/ocr dismiss ${ID}`)).toEqual([]);
  expect(inThread(comment(MARKER), reply)).toEqual([]);
  expect(inThread(comment(`Quoting: ${MARKER}`, { viewerDidAuthor: true }), reply)).toEqual([]);
});

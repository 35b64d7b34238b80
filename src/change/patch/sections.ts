import { stripVTControlCharacters } from 'node:util';
import { ReviewError } from '../../core/errors.ts';
import { type FileName, checkFileCount } from '../content.ts';
import { LIMITS, patchTooLarge } from '../limits.ts';
import type { Patch } from '../target.ts';
import { cleanText, countLines, linesOf } from '../text.ts';
import { nameOnLine, pathInPair, pathsOfNames, unquote } from './names.ts';

/** One file's part of a patch. */
export interface Section extends FileName {
  mode?: string;
  /** The blobs on either side, perhaps abbreviated. */
  oldId?: string;
  newId?: string;
  binary: boolean;
  /** Its hunks, whose counts have been checked. */
  body: string;
}

const HUNK = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;
const GIT_FIELD =
  /^(old mode|new mode|(?:new|deleted) file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/s;
const BINARY = /^Binary files (.+) differ$/s;
const REMAKE = 'Make the patch again with git diff, git format-patch or diff -ruN.';

/** Divides a patch by file. Mail headers, messages and signatures around the diffs are passed over. */
export function readSections(patch: Patch): Section[] {
  if (patch.text.length > LIMITS.patchBytes || countLines(patch.text) > LIMITS.totalLines) {
    throw patchTooLarge(patch.name);
  }
  // No line of a hunk starts with a colour code of its own.
  // eslint-disable-next-line no-control-regex
  const coloured = /(^|\n)\x1b\[[\d;]*m/.test(patch.text);
  const text = cleanText(coloured ? stripVTControlCharacters(patch.text) : patch.text);
  const sections = new Reader(patch.name, linesOf(text)).sections();
  if (sections.length === 0 && text.trim()) throw new ReviewError(`${patch.name} holds no unified diff.`, REMAKE);
  return sections;
}

class Reader {
  private at = 0;

  constructor(
    private readonly name: string,
    private readonly lines: string[],
  ) {}

  private peek(ahead = 0): string {
    return this.lines[this.at + ahead] ?? '';
  }

  private refuse(cause: string, remedy = REMAKE): never {
    throw new ReviewError(`${this.name}:${Math.min(this.at + 1, this.lines.length)}: ${cause}.`, remedy);
  }

  private atNames(): boolean {
    return this.peek().startsWith('--- ') && this.peek(1).startsWith('+++ ');
  }

  sections(): Section[] {
    const sections: Section[] = [];
    while (this.at < this.lines.length) {
      checkFileCount(sections.length);
      const line = this.peek();
      if (line.startsWith('diff --git ')) sections.push(this.section());
      else if ((this.atNames() && this.peek(2).startsWith('@@')) || BINARY.test(line)) sections.push(this.section());
      else if (/^(diff --(cc|combined) |@@@ -)/.test(line)) {
        this.refuse('the combined diff of a merge cannot be read', 'Review the merge with --commit instead.');
      } else if (HUNK.test(line)) this.refuse('this hunk has no file name above it');
      else if (/^Only in .+: ./.test(line)) this.refuse('a file on one side only is left out of the patch');
      else if (/^\*{15}/.test(line) && /^\*\*\* \d/.test(this.peek(1))) this.refuse('a context diff cannot be read');
      else if (/^content-transfer-encoding: *(quoted-printable|base64)/i.test(line)) {
        this.refuse('the mail is still encoded', 'Decode it with git mailinfo, or apply it with git am.');
      } else this.at++;
    }
    return sections;
  }

  private section(): Section {
    const fields = new Map<string, string>();
    let shared: string | undefined;
    if (this.peek().startsWith('diff --git ')) {
      shared = pathInPair(this.peek().slice('diff --git '.length), ' ');
      this.at++;
      for (let field; (field = GIT_FIELD.exec(this.peek())); this.at++) fields.set(field[1] ?? '', field[2] ?? '');
    }
    const binaryPair = BINARY.exec(this.peek())?.[1];
    const binary = binaryPair !== undefined || this.peek() === 'GIT binary patch';
    if (binaryPair) shared ??= pathInPair(binaryPair, ' and ');
    const named = this.atNames();
    const dated = /\t(1970-01-01|1969-12-31) /.test(this.peek());
    const [oldName, newName] = named ? pathsOfNames(nameOnLine(this.peek()), nameOnLine(this.peek(1))) : [];
    if (!named && !binary && fields.size === 0) this.refuse('the diff ends after its first line');

    const source = fields.get('rename from') ?? fields.get('copy from');
    const destination = fields.get('rename to') ?? fields.get('copy to');
    const path = (destination && unquote(destination)) || shared || newName || oldName;
    if (!path) this.refuse('the name of the file cannot be told');
    this.at += named ? 2 : Number(binary);
    const body = named ? this.hunks() : '';

    const [, oldId, newId, sameMode] = /^(\w+)\.\.(\w+)(?: (\d+))?/.exec(fields.get('index') ?? '') ?? [];
    const mode = sameMode ?? fields.get('new mode') ?? fields.get('new file mode') ?? fields.get('deleted file mode');
    const rest = { path, mode, oldId, newId, binary, body };
    // diff -N gives an absent file its name, and the first date that there is.
    const absent = dated && body.startsWith('@@ -0,0 ');
    if (fields.has('new file mode') || oldName === null || absent) {
      return { ...rest, oldPath: null, status: 'added' };
    }
    if (fields.has('deleted file mode') || newName === null) {
      // Nobody reviews the head of a deleted file.
      if (body && !/^@@ -\S+ \+0,0 /.test(body)) this.refuse(`${path} is deleted, and yet keeps lines`);
      return { ...rest, oldPath: path, status: 'deleted' };
    }
    if (source) return { ...rest, oldPath: unquote(source), status: fields.has('copy from') ? 'copied' : 'renamed' };
    if (oldId && oldId !== newId && !named && !binary) this.refuse('the diff ends before its hunks');
    return { ...rest, oldPath: path, status: 'modified' };
  }

  private hunks(): string {
    const start = this.at;
    do {
      this.hunk();
      while (this.at < this.lines.length && this.peek().trim() === '') this.at++;
    } while (this.peek().startsWith('@@'));
    // Such a line would otherwise go unreviewed. Two dashes start the next file or a signature.
    if (/^([+ ]|-(?!-))/.test(this.peek())) this.refuse('the hunk has more lines than its header counts');
    return `${this.lines.slice(start, this.at).join('\n')}\n`;
  }

  private hunk(): void {
    const header = HUNK.exec(this.peek()) ?? this.refuse('a hunk header such as @@ -1,3 +1,4 @@ should stand here');
    let [oldLeft, newLeft] = [Number(header[2] ?? 1), Number(header[4] ?? 1)];
    if (oldLeft + newLeft === 0) this.refuse('the hunk is empty');
    if ((oldLeft > 0 && Number(header[1]) === 0) || (newLeft > 0 && Number(header[3]) === 0)) {
      this.refuse('the hunk starts at line 0');
    }
    for (this.at++; oldLeft > 0 || newLeft > 0 || this.peek().startsWith('\\'); this.at++) {
      if (this.at >= this.lines.length) this.refuse('the patch ends inside a hunk');
      // Editors and mail programs drop the space of a blank context line.
      const sign = this.peek().charAt(0) || ' ';
      // Other tools translate this marker, and parse-diff knows it in English alone.
      if (sign === '\\') this.lines[this.at] = '\\ No newline at end of file';
      else if (!'+- '.includes(sign)) this.refuse('the hunk has fewer lines than its header counts');
      if (sign === ' ' || sign === '-') oldLeft--;
      if (sign === ' ' || sign === '+') newLeft--;
      if (oldLeft < 0 || newLeft < 0) this.refuse('the hunk does not match the counts in its header');
    }
  }
}

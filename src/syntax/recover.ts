import { countWhile } from '../core/order.ts';
import { type Definition, type Edit, type Range, applyEdits, blank } from '../languages/definition.ts';
import { contains } from './nodes.ts';
import { Statements, outlineOf, withoutComments } from './statements.ts';

/** Where the grammar cannot follow a version of the whole file, or a piece of it, in order. */
export type Probe = Record<'file' | 'piece', (code: string) => Range[]>;

/** Code that the grammar follows, but for `unread`. It has the offsets of the text that it stands for. */
export interface Recovery {
  code: string;
  unread: Range[];
}

/** Trials may parse this many times the file's length. */
const MOST_REPARSES = 12;
const DEEPEST = 30;
/** A longer statement is tried without its blocks first. */
const LONG_STATEMENT = 2000;
const CONTAINER = /\b(?:class|struct|interface|object|namespace)\s+\w+/;

/** What encloses a statement, with everything beside it left out. */
interface Context {
  before: string;
  after: string;
  depth: number;
}

interface Fault extends Range {
  /** What can stand in its place. */
  edit: Edit;
  /** The parser's own recovery stays inside it, so what that saves can be kept. */
  isContained: boolean;
}

const sizeOf = (ranges: Range[]): number => ranges.reduce((sum, { start, end }) => sum + end - start, 0);

/** Finds the smallest statements that do not parse, by trying each alone inside what encloses it. */
class FaultSearch {
  private readonly statements: Statements;
  private allowance: number;

  constructor(
    private readonly code: string,
    private readonly outline: string,
    endsAtNewline: boolean,
    private readonly probe: Probe,
    /** Of the whole file. Only the statements beside one are tried. */
    private readonly errors: Range[],
  ) {
    this.statements = new Statements(outline, endsAtNewline);
    this.allowance = MOST_REPARSES * code.length + 50_000;
  }

  faultsIn(range: Range, context: Context): Fault[] {
    const statements = this.statements.within(range);
    const faults: Fault[] = [];
    for (let at = 0; at < statements.length; at++) {
      const [statement, next] = statements.slice(at, at + 2) as [Range, Range?];
      // The parser may notice a fault only in the next statement, or blame the one before.
      if (!this.hasError({ start: (statements[at - 1] ?? range).start, end: (next ?? range).end })) continue;
      if (!this.failsInBlocksAlone(statement, context)) {
        if (this.parses(this.textOf(statement), context)) continue;
        // The cut may have been in the wrong place.
        if (next && this.parses(this.textOf({ ...statement, end: next.end }), context)) {
          at++;
          continue;
        }
      }
      for (const fault of this.narrow(statement, context)) faults.push(fault);
    }
    return faults;
  }

  private hasError({ start, end }: Range): boolean {
    return (this.errors[countWhile(this.errors, (error) => error.end < start)]?.start ?? Infinity) <= end;
  }

  private failsInBlocksAlone(statement: Range, context: Context): boolean {
    if (statement.end - statement.start < LONG_STATEMENT) return false;
    const { blocks, pieces } = this.split(statement, context);
    return blocks.some((block) => this.hasError(block)) && this.parses(pieces.join('\n'), context);
  }

  /** `pieces` are what is left around the blocks. */
  private split(statement: Range, context: Context): { blocks: Range[]; pieces: string[] } {
    const blocks = context.depth < DEEPEST ? this.statements.blocksOf(statement) : [];
    const bounds = [statement.start, ...blocks.flatMap(({ start, end }) => [start, end]), statement.end];
    const pieces = [...blocks, statement].map((_, at) => this.code.slice(bounds[2 * at], bounds[2 * at + 1]));
    return { blocks, pieces };
  }

  private narrow(statement: Range, context: Context): Fault[] {
    const { blocks, pieces } = this.split(statement, context);
    const faults: Fault[] = [];
    if (blocks.length === 0) return [this.whole(statement, context)];
    if (!this.parses(pieces.join('\n'), context)) {
      const header = this.plainHeader({ start: statement.start, end: (blocks[0]?.start ?? 0) - 1 });
      if (header) pieces[0] = `${header.edit.text}{`;
      if (!header || !this.parses(pieces.join('\n'), context)) return [this.whole(statement, context)];
      faults.push(header);
    }
    for (const [at, block] of blocks.entries()) {
      const inner = {
        before: context.before + pieces.slice(0, at + 1).join('\n'),
        after: pieces.slice(at + 1).join('\n') + context.after,
        depth: context.depth + 1,
      };
      if (blocks.length > 1 && this.parses(this.textOf(block), inner)) continue;
      for (const fault of this.faultsIn(block, inner)) faults.push(fault);
    }
    const edits = faults.map(({ edit }) => ({ ...edit, start: edit.start - statement.start }));
    // A container is too much to give up. Whatever still fails in it is found when the file is parsed again.
    const isContainer = /^[^(]*\b(?:class|struct|object|namespace|extern)\b/.test(pieces[0] ?? '');
    if (isContainer || this.parses(applyEdits(this.textOf(statement), edits), context)) return faults;
    return [this.whole(statement, context)];
  }

  /** A class's members can be read without its bases. A function's body means little without its parameters. */
  private plainHeader(header: Range): Fault | undefined {
    const outline = this.outline.slice(header.start, header.end);
    const match = CONTAINER.exec(outline);
    if (!match || /\($/.test(outline.slice(0, match.index).replace(/[^()]/g, ''))) return undefined;
    const text = blank(outline.slice(0, match.index)) + match[0] + blank(outline.slice(match.index + match[0].length));
    return { ...header, edit: { start: header.start, text }, isContained: false };
  }

  private whole(statement: Range, context: Context): Fault {
    const text = this.textOf(statement);
    const start = context.before.length + 1;
    const errors = this.errorsIn(text, context);
    const isContained = errors.every((error) => contains({ start, end: start + text.length }, error));
    return { ...statement, edit: { start: statement.start, text: blank(text) }, isContained };
  }

  private textOf({ start, end }: Range): string {
    return this.code.slice(start, end);
  }

  private parses(text: string, context: Context): boolean {
    return this.errorsIn(text, context).length === 0;
  }

  private errorsIn(text: string, { before, after }: Context): Range[] {
    const trial = `${before}\n${text}\n${after}\n`;
    this.allowance -= trial.length;
    return this.allowance < 0 ? [{ start: 0, end: trial.length }] : this.probe.piece(trial);
  }
}

/**
 * Edits a text that has errors, so that they hide as little as they can. Syntax that the grammar is known to lack is
 * respelt. Then each statement that still fails is set apart from the rest.
 */
export function recover(text: string, { lexicon, respell, opening = '' }: Definition, probe: Probe): Recovery {
  if (!lexicon?.statements) return { code: text, unread: [] };
  const edits = respell?.(outlineOf(text, lexicon), text) ?? [];
  const code = applyEdits(text, edits);
  const lost = edits
    .filter(({ dropsCode }) => dropsCode)
    .map(({ start, text }) => ({ start, end: start + text.length }));
  const errors = probe.file(code);
  if (errors.length === 0) return { code, unread: lost };

  // A directive belongs to no one statement.
  const search = new FaultSearch(
    withoutComments(code, lexicon),
    outlineOf(code, lexicon),
    lexicon.statements === 'newline',
    probe,
    errors,
  );
  const faults = search.faultsIn({ start: 0, end: code.length }, { before: opening, after: '', depth: 0 });

  let best = { code, unread: [...lost, ...errors], size: sizeOf(errors) };
  for (const removed of [faults.filter(({ isContained }) => !isContained), faults]) {
    const edited = applyEdits(
      code,
      removed.map(({ edit }) => edit),
    );
    const stray = (edited === code ? errors : probe.file(edited)).filter(
      (error) => !faults.some((fault) => contains(fault, error)),
    );
    if (stray.length === 0) return { code: edited, unread: [...lost, ...faults] };
    const size = sizeOf([...faults, ...stray]);
    if (size < best.size) best = { code: edited, unread: [...lost, ...faults, ...stray], size };
  }
  return best;
}

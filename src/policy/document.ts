import { LineCounter, isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml';
import { ReviewError } from '../core/errors.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { plainKey } from './spelling.ts';

const MAX_POLICY_SIZE = 1_000_000;
/** Counted with aliases expanded. */
const MAX_VALUES = 200_000;
const MAX_DEPTH = 32;
const MAX_SHOWN = 10;

/** The keys that lead to a value. */
export type Place = (string | number)[];

/** A policy file's data, and the faults found in it so far. */
export class PolicyDocument {
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private readonly yaml: Document;
  private readonly faults: { line: number; message: string }[] = [];

  constructor(
    text: string,
    private readonly path: string,
  ) {
    if (text.length > MAX_POLICY_SIZE) {
      throw new ReviewError(`${path} is over the limit of 1 MB for a policy`, 'Shorten it, starting with examples.');
    }
    const clean = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    // The parser's own test for repeated keys takes quadratic time.
    const options = { lineCounter: this.lines, merge: true, prettyErrors: false, uniqueKeys: false };
    this.yaml = parseDocument(clean, { ...options, logLevel: 'error' });
    for (const { pos, code, message } of [...this.yaml.errors, ...this.yaml.warnings].slice(0, 1)) {
      const hint = code === 'BAD_DQ_ESCAPE' ? '. Put a regular expression in single quotes' : '';
      this.faults.push({ line: this.lines.linePos(pos[0]).line, message: `This is not valid YAML: ${message}${hint}` });
    }
    this.throwFaults();
    this.data = this.expand();
    this.throwFaults();
  }

  fault(place: Place, message: string): void {
    this.faults.push({ line: this.lineOf(place), message });
  }

  throwFaults(): void {
    if (this.faults.length === 0) return;
    const all = this.faults.sort((a, b) => a.line - b.line).map((it) => `${this.path}:${it.line}: ${it.message}`);
    const shown = all.length > MAX_SHOWN ? [...all.slice(0, MAX_SHOWN), `and ${all.length - MAX_SHOWN} more`] : all;
    throw new ReviewError(maskSecrets(shown.join('\n')), `Correct ${this.path}, and try it with \`ocr rules check\`.`);
  }

  /** The line of the deepest part of this place that is written out. */
  lineOf(place: Place): number {
    let node: unknown = this.yaml.contents;
    let offset = 0;
    for (const key of place) {
      if (isAlias(node)) node = node.resolve(this.yaml);
      let marker: unknown;
      if (isMap(node)) {
        const pair = node.items.find((item) => plainKey(String(item.key)) === plainKey(String(key)));
        [marker, node] = [pair?.key, pair?.value];
      } else if (isSeq(node)) marker = node = node.items[Number(key)];
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return Math.max(1, this.lines.linePos(offset).line);
  }

  /** Converts to plain data in one pass, within the limits on size and depth. */
  private expand(): unknown {
    const anchors = new Map<string, { value: unknown; size: number }>();
    let size = 0;
    const refuse = (node: unknown, message: string): void => {
      const offset = (isNode(node) && node.range?.[0]) || 0;
      this.faults.push({ line: this.lines.linePos(offset).line, message });
      this.throwFaults();
    };
    const convert = (node: unknown, depth: number): unknown => {
      const sizeBefore = size++;
      let value: unknown = null;
      if (depth > MAX_DEPTH) refuse(node, `This is nested more than ${MAX_DEPTH} deep`);
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (!target) refuse(node, `No anchor &${node.source} comes before this. Quote a glob that starts with *`);
        size += target?.size ?? 0;
        value = target?.value;
      } else if (isScalar(node)) {
        size += Math.floor(String(node.value).length / 50);
        value = node.value;
      } else if (isSeq(node)) value = node.items.map((item) => convert(item, depth + 1));
      else if (isMap(node)) {
        const own = new Map<string, unknown>();
        const merged: object[] = [];
        for (const pair of node.items) {
          const [key, item] = [convert(pair.key, depth + 1), convert(pair.value, depth + 1)];
          if (typeof key === 'symbol') merged.push(...[item].flat().map(Object));
          else if (own.has(String(key))) refuse(pair.key, `The key "${String(key)}" is given twice`);
          else own.set(String(key), item);
        }
        value = Object.fromEntries([...merged.reverse().flatMap(Object.entries), ...own]);
      }
      if (size > MAX_VALUES) refuse(node, `With its aliases expanded, the policy has over ${MAX_VALUES} values`);
      if (isNode(node) && node.anchor) anchors.set(node.anchor, { value, size: size - sizeBefore });
      return value;
    };
    return convert(this.yaml.contents, 0);
  }
}

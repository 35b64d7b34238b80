import { shortHash } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { excerpt, functionName } from '../syntax/nodes.ts';
import { type Analysis, baseAnalysisOf } from './analysis.ts';
import { twinInBase } from './edits.ts';
import { familyOf, inputsAt } from './families.ts';
import { type Checked, type Value, allTaints } from './value.ts';

const MAX_OUTLINE_DEPTH = 6;
const NAME_WIDTH = 120;

/** Equal where the data is, as far as one file tells. So most edits need no other file to be read. */
class Outlines {
  private readonly calls = new Map<Node, string>();

  constructor(private readonly analysis: Analysis) {}

  ofChecks({ cleaned, doubted, pending }: Checked): string {
    return `${cleaned} ${doubted} ${pending.map(({ call, outcome }) => `${call.name} ${outcome}`)}`;
  }

  ofValue(value: Value, depth = 0): string {
    const parts = allTaints(value).map((taint) => {
      const { kind, origin, fields, doubt, lead } = taint;
      const from = kind === 'result' ? this.ofNode(origin, depth + 1) : excerpt(origin.program, origin, NAME_WIDTH);
      return `${kind} ${from} ${fields} ${doubt} ${lead?.slice(-40)} ${this.ofChecks(taint)}`;
    });
    return parts.join();
  }

  /** Of a call or a sink, with all that it is given. */
  ofNode(node: Node, depth = 0): string {
    const known = this.calls.get(node);
    if (known !== undefined || depth > MAX_OUTLINE_DEPTH) return known ?? '';
    this.calls.set(node, '');
    const inputs = inputsAt(node).map((input) => this.ofValue(this.analysis.valueOf(this.analysis.home, input), depth));
    const outline = shortHash(excerpt(node.program, node, NAME_WIDTH) + inputs.join(';'));
    this.calls.set(node, outline);
    return outline;
  }

  ofFunction(node: Node): string {
    const { result, checks } = this.analysis.summaryOf({ module: this.analysis.home, node });
    const tested = Object.values(checks).map((known) => [...(known?.values() ?? [])].map((it) => this.ofChecks(it)));
    return this.ofValue(result) + tested.join(';');
  }
}

export const outlinesOf = memo((analysis: Analysis) => new Outlines(analysis));

/** Whether a call or a sink on a line that the change left alone gets other data than it did. */
export function getsOtherData(head: Analysis, node: Node): boolean {
  const twin = twinInBase({ module: head.home, node })?.node;
  if (!twin || functionName(familyOf(twin)) !== functionName(familyOf(node))) return true;
  return outlinesOf(head).ofNode(node) !== outlinesOf(baseAnalysisOf(head)).ofNode(twin);
}

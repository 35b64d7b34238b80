import type { Node } from '../../languages/program.ts';
import { walk } from '../../syntax/nodes.ts';
import { codeOf, matchAt, quote } from '../match.ts';
import type { Match } from '../tool.ts';

/** Longer items are not compared. */
const LONGEST = 400;
/** How many items away the one that shows the habit can stand. */
const NEAR = 2;

/** A string that ends in one word, with the code of its item around it. */
interface Label {
  node: Node;
  /** What it is given to: a key, a variable or a function. */
  slot: string;
  word: string;
  rest: string;
}

function slotOf(text: Node): string {
  const { parent } = text;
  return `${parent?.name ?? parent?.children[0]?.name} ${parent?.children.indexOf(text)}`;
}

function labelsIn(item: Node): Label[] {
  const labels: Label[] = [];
  if (item.children.length === 0 || item.end - item.start > LONGEST) return labels;
  const code = codeOf(item).toLowerCase();
  walk(item, (node) => {
    // A string that is tested or looked up is not there to name its item.
    const isLabel = node.kind === 'string' && (node.role === 'value' || node.parent?.op === 'new');
    const word = isLabel && /^(?:\w+\.)*([a-z]{4,}?)s?$/i.exec(node.value ?? '')?.[1]?.toLowerCase();
    const rest = word && code.slice(0, node.start - item.start) + code.slice(node.end - item.start);
    if (word && rest && !/^(true|false|null|none)$/.test(word)) labels.push({ node, slot: slotOf(node), word, rest });
  });
  return labels;
}

function fits({ word }: Label, { rest }: Label): boolean {
  return rest.includes(word);
}

/** Two neighbours that each have the string that names the other, beside a third that has its own. */
export function crossedLabels(siblings: Node[]): Match[] {
  const items = siblings.length > 2 ? siblings.map(labelsIn) : [];
  return items.flatMap((labels, at) =>
    labels
      .flatMap((label) => {
        const inSlot = (others: Label[] = []): Label[] => others.filter(({ slot }) => slot === label.slot);
        const [next] = fits(label, label) ? [] : inSlot(items[at + 1]);
        if (!next || fits(next, next) || !fits(label, next) || !fits(next, label)) return [];
        const others = [...items.slice(Math.max(0, at - NEAR), at), ...items.slice(at + 2, at + 2 + NEAR)].flatMap(
          inSlot,
        );
        if (others.length === 0 || !others.every((other) => fits(other, other))) return [];
        const slip = `${quote(label.node)} and ${quote(next.node)} on line ${next.node.line} have changed places: each names the other's entry`;
        return [matchAt(label.node, { slip })];
      })
      .slice(0, 1),
  );
}

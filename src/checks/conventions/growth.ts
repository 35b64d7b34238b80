import type { Node } from '../../languages/program.ts';
import type { Module, Site } from '../../project/index.ts';
import { children } from '../../syntax/nodes.ts';
import { hasWrittenLine, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';

const LEAST = 3;

export interface Member {
  name: string;
  node: Node;
}

/** A class or an enum to which a change added members, and from which it took none. */
export interface Growth {
  module: Module;
  owner: Node;
  kept: string[];
  added: Member[];
}

export function isEnum(owner: Node): boolean {
  return owner.op === 'enum' || children(owner, 'base').some(({ name }) => name?.endsWith('Enum'));
}

export function growthOf(before: Module, after: Module, membersOf: (owner: Node) => Member[]): Growth[] {
  return after.program.all('class').flatMap((owner) => {
    const members = hasWrittenLine(after, owner.line, owner.endLine) ? membersOf(owner) : [];
    if (!members.some(({ node }) => hasWrittenLine(after, node.line))) return [];
    const [old, twin] = before.program.all('class').filter(({ name, op }) => name === owner.name && op === owner.op);
    const older = new Set(old && !twin ? membersOf(old).map(({ name }) => name) : []);
    const kept = members.map(({ name }) => name).filter((name) => older.has(name));
    const added = members.filter(({ name }) => !older.has(name));
    return added.length > 0 && kept.length >= LEAST && kept.length === older.size
      ? { module: after, owner, kept, added }
      : [];
  });
}

/** The match for a new member that the code at `site`, called `what`, leaves out. */
export function omission({ module, owner, kept }: Growth, { name, node }: Member, site: Site, what: string): Match {
  return {
    line: node.line,
    certainty: 'likely',
    captures: { member: name, owner: owner.name ?? '', count: `${kept.length}`, what, place: placeAt(site, module) },
    flow: [stepAt(site, module, 'lists all the others')],
  };
}

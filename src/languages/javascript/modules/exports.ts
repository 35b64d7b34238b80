import type { Exports } from '../../modules/system.ts';
import type { Node, Program, Role } from '../../program.ts';

function part(node: Node | undefined, role: Role): Node | undefined {
  return node?.children.find((each) => each.role === role);
}

function isModuleExports(node: Node | undefined): boolean {
  return node?.kind === 'member' && node.name === 'exports' && part(node, 'object')?.name === 'module';
}

function isExportsObject(node: Node | undefined): boolean {
  return isModuleExports(node) || (node?.kind === 'name' && node.name === 'exports');
}

/** The names that a declaration's target binds. */
function namesIn(target: Node | undefined): Node[] {
  if (!target || target.kind === 'name') return target ? [target] : [];
  if (target.kind === 'assign') return namesIn(part(target, 'target'));
  return target.children.filter(({ role }) => role !== 'key').flatMap(namesIn);
}

function addDeclarations(program: Program, { named }: Exports): void {
  for (const kind of ['namespace', 'class', 'function', 'assign'] as const) {
    for (const node of program.all(kind)) {
      if (!node.modifiers.includes('export') || isNested(node)) continue;
      if (kind === 'assign') for (const name of namesIn(part(node, 'target'))) named.set(name.name ?? '', name);
      else named.set(node.modifiers.includes('default') ? 'default' : (node.name ?? ''), node);
    }
  }
}

function isNested(node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.kind === 'namespace' || outer.kind === 'function' || outer.kind === 'class') return true;
  }
  return false;
}

/** Takes in one mention of `exports` or `module.exports`. */
function addCommonJs(object: Node, exports: Exports): void {
  const { parent, role } = object;
  if (role === 'target' && parent?.kind === 'assign') {
    const value = part(parent, 'value');
    if (!isModuleExports(object) || !value || isExportsObject(value)) return;
    // Which of several assignments runs is not known, and `const api = (module.exports = {})` can be added to.
    exports.open ||= exports.whole !== undefined || parent.role === 'value';
    exports.whole = value;
  } else if (role === 'object' && parent?.kind === 'member') {
    const value = parent.role === 'target' ? part(parent.parent, 'value') : undefined;
    if (value && parent.name) exports.named.set(parent.name, value);
  } else if (role !== undefined && role !== 'key') {
    exports.open = true;
    const isAssign = parent?.kind === 'call' && parent.name === 'assign';
    const [first, ...others] = isAssign ? parent.children.filter((each) => each.role === 'argument') : [];
    if (first === object) exports.spread.push(...others);
  }
}

/** Reads both ES modules and CommonJS. */
export function exportsOf(program: Program): Exports {
  const exports: Exports = { named: new Map(), spread: [], open: false };
  addDeclarations(program, exports);
  for (const node of program.all('export')) {
    if (isNested(node)) continue;
    if (node.name === '*') exports.spread.push(node);
    else if (/^export\s*=/.test(program.text.slice(node.start, node.end))) exports.whole = part(node, 'value');
    else if (node.name) exports.named.set(node.name, part(node, 'value') ?? node);
  }
  if (program.text.includes('exports')) {
    for (const node of [...program.all('member'), ...program.all('name')]) {
      if (node.name === 'exports' && isExportsObject(node)) addCommonJs(node, exports);
    }
  }
  // A script, or a component whose compiler adds the exports.
  exports.open ||= exports.named.size + exports.spread.length === 0 && !exports.whole;
  return exports;
}

import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import { type Node, type Program, UNESCAPED } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { fill } from '../../project/arguments.ts';
import { type Module, calleeOf, definitionOf } from '../../project/index.ts';
import { sharesGlobals } from '../../project/resolve/names.ts';
import { pathsWith, wordPattern } from '../../project/search.ts';
import { bindingOf, isLocal, isWrite, lookUp } from '../../semantic/bindings.ts';
import { importsOf } from '../../semantic/names.ts';
import { isLabel } from '../../semantic/resolve.ts';
import { unitOf } from '../../semantic/scopes.ts';
import { nodesOf, routineOf } from '../../semantic/uses.ts';
import { child, children, enclosing, functionName, textOf } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { codeOf, isC, matchAt, replacing } from '../match.ts';
import type { Match } from '../tool.ts';
import { isFragment } from './broken-import.ts';
import { earlierModule, moduleTool } from './change.ts';
import { BROWSER_NAMES, JAVASCRIPT_GLOBALS, PHP_GLOBALS, PYTHON_GLOBALS } from './globals.ts';
import { undefinedInPhp } from './php-names.ts';
import { hintFor, isSlipFor, meantBy } from './spelling.ts';
import { uncompiledNames } from './uncompiled-name.ts';
import { isProbed } from './undefined-member.ts';
import { undefinedInComponent } from './vue-names.ts';

/** With this many unknown names, a file is one that some host runs with names of its own. */
const MOST_UNKNOWN = 8;
const MOST_WITNESSES = 8;
/** PHP's own functions that fill a variable which they are passed. */
const FILLS_ARGUMENT =
  /^(preg_\w+|parse_str|mb_\w+|exec|system|passthru|proc_open|s?scanf|fscanf|str_i?replace|similar_text|openssl_\w+|p?fsockopen|stream_\w+|socket_\w+|headers_sent|getimagesize\w*|flock|is_callable|curl_multi_\w+|getopt|pcntl_\w+|dns_\w+|getmxrr|ldap_\w+|apcu_\w+|xml_\w+|settype)$/;

function isPrinted(node: Node): boolean {
  const call = enclosing(node, 'call');
  return !!call && (call.name === UNESCAPED || isPrinted(call));
}

function isRead(name: Node): boolean {
  const { parent, role } = name;
  if (isLabel(name) || isWrite(name) || name.declares || !parent) return false;
  // The grammar reads the type arguments of a tagged template as comparisons.
  if (name.program.language === 'typescript' && /^[^`;()=]*>`/.test(name.program.text.slice(name.end, name.end + 200)))
    return false;
  // A component's template has the names of its instance, and is read by itself.
  if (name.program.embedded && isPrinted(name)) return false;
  // A tag in lower case is HTML's, and syntax that has no kind may use its words for anything.
  if (parent.kind === 'element') return role !== 'callee' || /^[A-Z]/.test(name.name ?? '');
  return parent.kind !== 'other' && parent.kind !== 'global' && parent.kind !== 'export' && !enclosing(name, 'type');
}

function isCandidate(node: Node): boolean {
  const name = node.name ?? '';
  switch (traitsOf(node).family) {
    case 'python':
      return !PYTHON_GLOBALS.has(name) && /^(?!__)\w+$/.test(name) && !isInPattern(node);
    case 'javascript':
      return /^[a-zA-Z]\w*$/.test(name) && !JAVASCRIPT_GLOBALS.has(name) && !BROWSER_NAMES.test(name);
    case 'php':
      return name.startsWith('$') && !PHP_GLOBALS.test(name) && !isFileVariable(node) && node.parent?.op !== '::';
    default:
      return /^[a-z_]\w*$/.test(name) && node.role !== 'callee' && name !== 'this';
  }
}

/** A PHP file shares its variables with those that it includes or is included by, and a closure can take them in. */
function isFileVariable(node: Node, unit = unitOf(node)): boolean {
  if (unit.kind !== 'function') return true;
  const isTaken = unit.syntax === 'arrow_function' || children(unit, 'capture').some(({ name }) => name === node.name);
  return isTaken && isFileVariable(node, unitOf(unit));
}

function isInPattern(node: Node): boolean {
  let part = node;
  while (part.parent && part.parent.kind !== 'case') part = part.parent;
  return part.role === 'condition';
}

/** The names that are read and that nothing in the file binds. */
const unboundIn = memo((program: Program) =>
  groupBy(
    program.all('name').filter((node) => !bindingOf(node) && isCandidate(node) && isRead(node)),
    ({ name = '' }) => name,
  ),
);

/** Whether a version of the file binds the name in any scope. In Ruby, only a variable of the same method counts. */
function isBoundIn(node: Node, version: Module | undefined): boolean {
  const named = (['name', 'parameter', 'import'] as const).flatMap(
    (kind) => version?.program.all(kind).filter(({ name }) => name === node.name) ?? [],
  );
  if (traitsOf(node).family !== 'ruby') return named.some(bindingOf);
  const method = functionName(unitOf(node));
  return !!method && named.some((other) => isLocal(bindingOf(other)) && functionName(unitOf(other)) === method);
}

function visibleNames(node: Node): string[] {
  const names = new Set(node.program.all('name').flatMap((each) => bindingOf(each)?.name ?? []));
  for (const kind of ['parameter', 'import', 'function', 'class'] as const)
    for (const { name } of node.program.all(kind)) if (name) names.add(name);
  return [...names].filter((name) => Math.abs(name.length - (node.name ?? '').length) <= 3 && lookUp(name, node));
}

/** Another file uses it unbound too, or makes it a global. */
function isGlobalElsewhere(name: string, module: Module): boolean {
  const word = wordPattern(name).source;
  const declares = new RegExp(
    `\\b(window|global|globalThis|self|builtins)\\b[^\\n]{0,20}${word}|\\bdeclare\\b[^\\n(=]*${word}`,
  );
  const makesGlobal = (other: Module): boolean =>
    other.path.includes('.d.') || (sharesGlobals(other) && !!lookUp(name, other.program.root));
  const { project, system } = module;
  const isDeclared = (path: string): boolean => {
    const text = path === module.path ? '' : (project.tree.read(path) ?? '');
    return declares.test(text) || (path.includes('.d.') && text.includes('declare global'));
  };
  if (system.exportsOf && pathsWith(name, module).items.some(isDeclared)) return true;
  const others = project.modulesWith(name, module, MOST_WITNESSES).items.filter(({ path }) => path !== module.path);
  return others.some((other) => unboundIn(other.program).has(name) || (system.exportsOf && makesGlobal(other)));
}

function isImportedElsewhere(name: string, module: Module): boolean {
  const word = wordPattern(name).source;
  const imports = new RegExp(
    `^(from \\S+ )?import \\(?[\\w\\s{,]{0,500}${word}(?! as )|^const [\\w {,]*${word}[\\w },]*= require\\(`,
    'm',
  );
  return pathsWith(name, module).items.some((path) => imports.test(module.project.tree.read(path) ?? ''));
}

export function isFilledInPhp(uses: Node[], module: Module): boolean {
  const unit = uses[0] && unitOf(uses[0]);
  if (!unit || /\b(extract|eval|include|require)(_once)?\b|\$\$|\$\{/.test(codeOf(unit))) return true;
  if (
    new RegExp(`(&|\\b(global|static)\\b[^;({]*)\\${uses[0]?.name}\\b`).test(
      codeOf(enclosing(unit, 'function') ?? unit),
    )
  )
    return true;
  return uses.some((use) => {
    let outer = use;
    while (outer.role === 'object' && outer.parent?.kind === 'index') outer = outer.parent;
    const call = outer.role === 'argument' ? outer.parent : undefined;
    if (!call) return outer.role === 'target' || outer.parent?.kind === 'unary';
    const fn = calleeOf(module, call);
    if (!fn) return FILLS_ARGUMENT.test(call.name ?? '') || (call.children[0]?.kind === 'member' && uses.length > 1);
    return [...fill(call, fn.node).given].some(
      ([parameter, values]) => values.includes(outer) && codeOf(parameter).includes('&'),
    );
  });
}

function isDeclaredInComment(name: string, program: Program): boolean {
  const comments = program.comments.map((comment) => program.text.slice(comment.start, comment.end));
  return comments.some((comment) => /^\/\*\s*globals?\b/.test(comment) && comment.includes(name));
}

/** Its author has told the compiler that the line is right. */
function isExcused({ line, program }: Node): boolean {
  return program.comments.some(
    (comment) => comment.line === line - 1 && /@ts-(ignore|expect-error)/.test(textOf(program, comment)),
  );
}

/** Before the change, the file imported or defined every name that it used. */
function wasSelfContained(module: Module): boolean {
  const earlier = earlierModule(module)?.program;
  return !!earlier && importsOf(earlier).length > 0 && unboundIn(earlier).size === 0;
}

/** Something shows that the name is a mistake, and not one that the file's surroundings supply. */
function hasEvidence(node: Node, uses: Node[], module: Module): boolean {
  const { name = '', program } = node;
  const { family } = traitsOf(node);
  if (isBoundIn(node, earlierModule(module))) return true;
  if (family === 'ruby') return !!rubyNameMeant(node, module);
  // Hosts have far more classes and constants than any list.
  if (family === 'javascript' && /^[A-Z]/.test(name))
    return !sharesGlobals(module) && isImportedElsewhere(name, module);
  const meant = meantBy(name, visibleNames(node)) ?? name;
  // In a script, `items` beside `item` is more often a global of its page than a slip.
  if (sharesGlobals(module) ? isSlipFor(name, meant) : meant.toLowerCase() !== name.toLowerCase()) return true;
  const unknown = unboundIn(program).size;
  // A script that is imported for its effects may define globals.
  const loadsScript = program.all('import').some((each) => !each.name && !/\.(s?css|less)$/.test(each.module ?? ''));
  if (sharesGlobals(module) || (family === 'javascript' && loadsScript) || unknown > MOST_UNKNOWN) return false;
  if (!isFragment(module) || wasSelfContained(module) || isBoundIn(node, module)) return true;
  // Part of a program may call helpers that it does not show. It still names its own values.
  const isValue =
    /^\$?[a-z]/.test(name) &&
    uses.every((use) => use.role !== 'callee' && use.role !== 'object' && unitOf(use).kind === 'function');
  return (unknown === 1 && isValue) || (family !== 'php' && isImportedElsewhere(name, module));
}

function isUndefined(node: Node, uses: Node[], module: Module): boolean {
  const { name = '', program } = node;
  const { family } = traitsOf(node);
  const earlier = earlierModule(module);
  // It was in use before, so something must provide it.
  if (family !== 'php' && earlier && unboundIn(earlier.program).has(name)) return false;
  if (!hasEvidence(node, uses, module) || isDeclaredInComment(name, program)) return false;
  if (uses.some((use) => isProbed({ module, node: use }) || isExcused(use))) return false;
  if (family === 'php') return !isFilledInPhp(uses, module);
  if (family === 'ruby')
    return !definitionOf(module, node) && (!!rubyNameMeant(node, module) || !isMethodSomewhere(name, module));
  return !isGlobalElsewhere(name, module);
}

/** The name that its method uses too, and that this one is a slip for, where nothing near defines this one. */
function rubyNameMeant(node: Node, module: Module): string | undefined {
  const { name = '', program } = node;
  const beside = nodesOf(routineOf(node)).flatMap((other) => (other.kind === 'name' && other.name) || []);
  const meant = meantBy(
    name,
    beside.filter((other) => /^[a-z]/.test(other)),
  );
  // A plural or a number makes another name, and a model has a method for each column.
  const singular = (word: string): string => word.replace(/(e?s|\d+)(?=_|$)/g, '');
  if (!meant || singular(meant) === singular(name) || /_(path|url)$/.test(name)) return undefined;
  if (
    !enclosing(node, 'class') ||
    /\bmodels\//.test(module.path) ||
    new RegExp(`[:"']${name}\\b|\\b${name}:`).test(program.text)
  )
    return undefined;
  const defines = new RegExp(`(def +(self\\.)?|\\b(attr_\\w+|delegate|alias\\w*|helper_method) .*:)${name}\\b`);
  const isDefined = pathsWith(name, module).items.some((path) => defines.test(module.project.tree.read(path) ?? ''));
  return isDefined || enclosing(node, 'function')?.name === undefined ? undefined : meant;
}

/** Ruby reads a name that is no variable as a call, which a library or a macro may answer. */
function isMethodSomewhere(name: string, module: Module): boolean {
  const defines = new RegExp(`(def +|:|["'])${name}\\b`);
  return module.project
    .modulesWith(name, module)
    .items.some(
      ({ program }) => defines.test(program.text) || (unboundIn(program).has(name) && program !== module.program),
    );
}

/** In a module or in strict mode, JavaScript refuses to assign a name that nothing declares. */
function undeclaredTargets(module: Module): Match[] {
  const { program } = module;
  if (program.language !== 'javascript' || program.embedded || !/^(import |export |['"]use strict)/m.test(program.text))
    return [];
  return changedCode(module.source)
    .all('assign')
    .flatMap((assign) => {
      const target = assign.declares ? undefined : child(assign, 'target');
      const definitions = (target?.kind === 'name' && bindingOf(target)?.definitions) || [];
      const isUndeclared = definitions.every(({ node }) => !node.declares && /^(assign|unary)$/.test(node.kind));
      if (!target?.name || definitions[0]?.node !== assign || !isUndeclared || !isCandidate(target)) return [];
      if (isDeclaredInComment(target.name, program) || isGlobalElsewhere(target.name, module)) return [];
      return matchAt(target, { name: target, advice: 'Declare it with `let` or `const`.' });
    });
}

/** Its names may come from anywhere. */
function isOpen({ program, path, project }: Module): boolean {
  if (
    program.errors.length > 0 ||
    !/\.([cm]?[jt]s|[jt]sx|vue|py|php|rb)$/.test(path) ||
    /\.(d\.\w+|blade\.php)$/.test(path)
  )
    return true;
  if (project.change?.file(path)?.partial) return true;
  if (program.language === 'python')
    return (
      program.all('import').some(({ name }) => name === '*') ||
      /\b(globals\(\)|exec\(|execfile\(|__builtins__)/.test(program.text)
    );
  return (
    traitsOf(program.root).family === 'javascript' &&
    /\bwith\s*\(|\b(eval|importScripts)\(|no-undef\b/.test(program.text)
  );
}

function search(module: Module): Match[] {
  const { program } = module;
  if (isC(program.root) || program.language === 'rust') return uncompiledNames(module);
  if (isOpen(module)) return [];
  const isPhp = program.language === 'php';

  const groups = [...unboundIn(program).values()].flatMap((uses) =>
    isPhp ? [...groupBy(uses, namedUnit).values()] : [uses],
  );
  const reads = groups.flatMap((uses): Match | [] => {
    const [node] = uses;
    if (!node?.name || !isUndefined(node, uses, module)) return [];
    const meant = program.language === 'ruby' ? rubyNameMeant(node, module) : meantBy(node.name, visibleNames(node));

    const fix = meant && uses.length === 1 && node.parent?.kind !== 'pair' ? replacing(node, meant) : undefined;
    return { line: node.line, captures: { name: node.name, advice: hintFor(meant) }, certainty: 'likely', fix };
  });
  return [...reads, ...(isPhp ? undefinedInPhp(module) : undeclaredTargets(module))];
}

/** An arrow function shares the variables around it. */
function namedUnit(node: Node): Node {
  const unit = unitOf(node);
  return unit.syntax === 'arrow_function' ? namedUnit(unit) : unit;
}

export const undefinedName = moduleTool('undefined-name', 'A name is read that nothing defines.', (module) => [
  ...search(module),
  ...undefinedInComponent(module),
]);

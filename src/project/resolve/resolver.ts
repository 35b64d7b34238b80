import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Binding, bindingOf } from '../../semantic/bindings.ts';
import { isCoalescing } from '../../semantic/expressions.ts';
import { branchValues } from '../../semantic/functions.ts';
import { child, dottedName } from '../../syntax/nodes.ts';
import { cached } from '../cache.ts';
import { MOST } from '../limits.ts';
import type { Module, Site } from '../types.ts';
import { findBases } from './classes.ts';
import { extensionOf } from './extensions.ts';
import { imported } from './imports.ts';
import * as m from './meaning.ts';
import { memberOf } from './members.ts';
import { nameAt, named } from './names.ts';
import { callResult, resultOf } from './results.ts';
import { bound } from './variables.ts';
import { awaited, contentOf, typed, writtenAt } from './written-types.ts';

const NO_BASES: m.Bases = { own: [], outside: [] };

/** Look-ups that run in resolvers of their own, so that their results can be cached. */
export interface SharedLookups {
  basesOf?(cls: Site): m.Bases;
  injected?(parameter: Site): m.Meaning;
}

/** Follows one expression. It keeps nothing, so what a cycle or its limit cuts short reaches no other question. */
export class BoundedResolver implements m.Resolver {
  private steps = 0;
  private readonly active = new Set<object | string>();

  constructor(private readonly lookups: SharedLookups) {}

  once<Result>(key: object | string, work: () => Result): Result | undefined {
    if (this.active.has(key) || ++this.steps > MOST.steps) return undefined;
    this.active.add(key);
    const result = work();
    this.active.delete(key);
    return result;
  }

  evaluate(site: Site): m.Meaning {
    if (++this.steps > MOST.steps) return m.UNKNOWN;
    const meaning = this.expression(site);
    const isPlace = site.node.kind === 'name' || meaning.variable;
    return meaning.origin || isPlace ? meaning : { ...meaning, origin: site };
  }

  declared(site: Site): m.Meaning {
    const { module, node } = site;
    if (node.kind === 'class' && node.op === 'impl') return this.named(node.name ?? '', site, 'type');
    const isDeclaration = node.kind === 'function' || (node.kind === 'assign' && node.role !== 'value');
    const binding = isDeclaration ? bindingOf(child(node, 'target') ?? node) : undefined;
    return binding ? this.bound(binding, module) : this.evaluate(site);
  }

  bound(binding: Binding, module: Module): m.Meaning {
    return bound(binding, module, this);
  }

  named(name: string, from: Site, use: m.Use = 'value'): m.Meaning {
    return ++this.steps > MOST.steps ? m.UNKNOWN : named(name, from, this, use);
  }

  member(object: m.Meaning, name: string, called = false): m.Meaning | undefined {
    return ++this.steps > MOST.steps ? m.UNKNOWN : memberOf(object, name, called, this);
  }

  typed(written: m.WrittenType): m.Meaning {
    return typed(written, this);
  }

  resultOf(fn: Site, receiver?: m.Instance): m.Meaning {
    return resultOf(fn, receiver, this);
  }

  basesOf(cls: Site): m.Bases {
    return this.lookups.basesOf?.(cls) ?? NO_BASES;
  }

  injected(parameter: Site): m.Meaning {
    return this.lookups.injected?.(parameter) ?? m.UNKNOWN;
  }

  private expression(site: Site): m.Meaning {
    const { node } = site;
    const inner = (part: Node | undefined): m.Meaning => (part ? this.evaluate(m.at(site, part)) : m.UNKNOWN);
    if (isOwnExports(site)) return { kind: 'module', location: site.module.path, near: site.module };
    switch (node.kind) {
      case 'name':
      case 'parameter':
        return nameAt(site, this);
      case 'member':
        return this.property(site);
      case 'call':
        return callResult(site, this);
      case 'import':
      case 'export':
        return node.module === undefined ? inner(child(node, 'value')) : imported(site, this);
      case 'function':
        return { kind: 'function', sites: [site] };
      case 'class':
        return { kind: 'class', site };
      case 'namespace':
        return { kind: 'scope', site };
      case 'type':
        return this.named(writtenAt(site).type.name, site, 'type');
      case 'assign':
        return inner(child(node, 'value'));
      case 'await':
        return awaited(inner(child(node, 'value')), this);
      case 'cast':
      case 'map':
        return this.annotated(site);
      case 'index': {
        const [object, key] = [inner(child(node, 'object')), child(node, 'key')];
        const isWord = key?.kind === 'string' && key.children.length === 0 && /^(object|module)$/.test(object.kind);
        return isWord ? (this.member(object, key.value ?? '') ?? m.UNKNOWN) : contentOf(object, this);
      }
      case 'unary': {
        const value = /^(!!|[&*?])$/.test(node.op ?? '') ? inner(node.children[0]) : m.UNKNOWN;
        return node.op === '?' && value.generic ? contentOf(value, this) : value;
      }
      case 'binary':
      case 'if': {
        if (node.kind === 'binary' && node.op !== '||' && node.op !== '&&' && !isCoalescing(node)) return m.UNKNOWN;
        const values = branchValues(node).filter(({ kind }) => kind !== 'null');
        // `given || new Default()` is of the default's class, or of one like it.
        const meanings = values.map(inner).filter(({ kind }) => kind !== 'unknown' || node.kind === 'if');
        return {
          ...m.commonMeaning(meanings.map((each) => ({ ...each, exact: false }))),
          variable: undefined,
          origin: site,
        };
      }
      default:
        return /^(string|number|boolean|regex|list)$/.test(node.kind) ? m.LIBRARY_VALUE : m.UNKNOWN;
    }
  }

  /** A cast, or a literal that may name its type. */
  private annotated(site: Site): m.Meaning {
    const { node } = site;
    const [type, value] = [child(node, 'type'), node.kind === 'cast' ? child(node, 'value') : undefined];
    if (!type && !value) return { kind: 'object', site };
    const held = value && this.evaluate(m.at(site, value));
    if (held && held.kind !== 'unknown' && held.kind !== 'instance' && traitsOf(node).family === 'javascript')
      return held;
    const meaning = type ? this.typed(writtenAt(m.at(site, type))) : m.UNKNOWN;
    if (!type || meaning.kind === 'unknown') return held ?? meaning;
    return { ...meaning, declared: m.at(site, type), origin: held?.origin, ...(!value && { exact: true }) };
  }

  private property(site: Site): m.Meaning {
    const { node } = site;
    const [object, name] = [child(node, 'object'), node.name ?? ''];
    if (!object) return this.named(name, site);
    const holder = this.evaluate(m.at(site, object));
    const member = this.member(holder, name, node.role === 'callee');
    return (!m.isOwn(member) && extensionOf(site, holder, this)) || (member ?? m.UNKNOWN);
  }
}

/** CommonJS's `exports` and `module.exports`. */
function isOwnExports({ module, node }: Site): boolean {
  if (node.name !== 'exports' || !module.system.exportsOf) return false;
  return node.kind === 'member'
    ? dottedName(node) === 'module.exports'
    : !bindingOf(node)?.definitions.some((each) => each.node.declares || each.kind === 'parameter');
}

/** A base's name is resolved without inheritance, so that no cycle can pass through here. */
const basesIn = memo((module: Module) => cached((node: Node) => findBases({ module, node }, new BoundedResolver({}))));

export function basesOf({ module, node }: Site): m.Bases {
  return basesIn(module)(node);
}

import type { Node } from '../../languages/program.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { argumentsOf, isLiteral, unwrap } from '../../semantic/expressions.ts';
import { branchValues, functionsByName, functionsOf, resultsOf } from '../../semantic/functions.ts';
import { child, children, receiverOf } from '../../syntax/nodes.ts';
import * as words from './words.ts';

/** The part of a printed value that may hold someone else's markup. */
export interface Risk {
  node: Node;
  /**
   * `unclear`: a helper made it, or its name says that it is markup. `text`: nothing says so. `copied`: request data by
   * way of a variable, which may have been checked since. Only the flow analysis can prove that one.
   */
  kind: 'unclear' | 'text' | 'copied' | 'request';
}

const ORDER: Risk['kind'][] = ['unclear', 'text', 'copied', 'request'];
const MOST_STEPS = 200;

/** Follows a printed value back to its parts, within its file. */
class Tracer {
  private readonly seen = new Set<Node>();

  worst(nodes: (Node | undefined)[]): Risk | undefined {
    const risks = nodes.flatMap((node) => (node && this.riskOf(node)) ?? []);
    return risks.sort((a, b) => ORDER.indexOf(b.kind) - ORDER.indexOf(a.kind))[0];
  }

  private riskOf(written: Node): Risk | undefined {
    const node = unwrap(written);
    if (this.seen.has(node) || this.seen.size > MOST_STEPS) return undefined;
    this.seen.add(node);
    if (node.kind === 'string' || node.kind === 'list' || node.kind === 'map') return this.worst(node.children);
    if (isLiteral(node)) return undefined;
    switch (node.kind) {
      case 'pair':
      case 'cast':
      case 'await':
        return this.worst([child(node, 'value')]);
      case 'binary':
        if (node.op === '+' && node.children.some(({ kind }) => kind === 'number')) return undefined;
        if (node.op === '&&') return this.worst([child(node, 'right')]);
        return /^(?:[+.%]|\|\||\?\?|\?:|<<)$/.test(node.op ?? '') ? this.worst(node.children) : undefined;
      case 'function':
        return this.worst(resultsOf(node));
      case 'call':
        return this.ofCall(node);
      case 'name':
      case 'member':
      case 'index':
        return this.ofPlace(node);
      default:
        return this.worst(branchValues(node).filter((value) => value !== node));
    }
  }

  private ofCall(node: Node): Risk | undefined {
    const [name, receiver, given] = [node.name ?? '', receiverOf(node), argumentsOf(node)];
    if (words.ESCAPES.test(name) || words.isHarmless(name)) return undefined;
    if (words.isRequest(node)) return { node, kind: 'request' };
    if (words.TRANSLATES.test(name)) return this.worst(children(node, 'argument').slice(1));
    if (words.PASSES.test(name))
      return this.worst(receiver && !words.isLibrary(receiver) ? [receiver, ...given.slice(-1)] : given);
    const defined = functionsOf(child(node, 'callee') ?? node);
    if (defined.length > 0) return this.ofHelper(node, defined);
    // A getter, or in Ruby any attribute.
    const isField = receiver && given.length === 0 && (node.program.language === 'ruby' || /^get[A-Z]/.test(name));
    if (isField) return byName(node, name);
    return words.RENDERS.test(name) ? undefined : { node, kind: 'unclear' };
  }

  /** What it is given may not be what its parameters' names suggest. */
  private ofHelper(call: Node, definitions: Node[]): Risk | undefined {
    const risk = this.worst(definitions);
    if (risk?.kind === 'request') return { ...risk, kind: 'copied' };
    return risk?.kind === 'text' ? { node: call, kind: 'unclear' } : risk;
  }

  private ofPlace(node: Node): Risk | undefined {
    if (words.isRequest(node)) return { node, kind: 'request' };
    const object = child(node, 'object');
    if (node.kind === 'index') {
      const key = child(node, 'key');
      const isKnown = key?.kind !== 'string' || this.valuesOf(object).length > 0;
      return isKnown ? this.worst([object]) : byName(node, key.value ?? '');
    }
    // Vue's `ref.value`.
    if (node.name === 'value' && this.valuesOf(object).length > 0) return this.worst([object]);
    const values = this.valuesOf(node);
    const named = byName(node, node.name ?? '');
    if (values.length === 0) {
      const isOfConstant = this.valuesOf(object).some(({ kind }) => kind === 'map');
      return isOfConstant
        ? named && this.worst([object])
        : words.isLayoutSlot(node) || words.isCycled(node) || words.isCaptured(node)
          ? undefined
          : named;
    }
    const risk = this.worst(values);
    if (risk?.kind === 'request') return { ...risk, kind: 'copied' };
    return risk?.kind === 'text' && named?.kind !== 'text' ? { ...risk, kind: 'unclear' } : risk;
  }

  /** Everything that the file stores under this name. Nothing where any of it comes from elsewhere. */
  private valuesOf(node: Node | undefined): Node[] {
    const binding = bindingOf(node);
    if (node && binding) {
      const reaching = definitionsAt(node);
      // `+=` keeps what was there.
      const all = reaching.some(({ kind }) => kind === 'update') ? binding.definitions : reaching;
      const definitions = all.filter(({ kind }) => kind !== 'declaration');
      const isOwn = definitions.every(
        ({ kind, path }) => /^(?:assignment|update|function|element)$/.test(kind) && path.length === 0,
      );
      return isOwn ? definitions.flatMap(({ value }) => value ?? []) : [];
    }
    // A Vue template sees the component's computed values by their bare names.
    const isOption = node?.kind === 'name' && node.program.embedded;
    return isOption ? (functionsByName(node.program).get(node.name) ?? []) : [];
  }
}

function byName(node: Node, name: string): Risk | undefined {
  if (words.isHarmless(name) || words.isCleaned(name) || words.isFormField(node)) return undefined;
  return { node, kind: words.isMarkup(name) ? 'unclear' : 'text' };
}

export function riskOf(value: Node): Risk | undefined {
  return new Tracer().worst([value]);
}

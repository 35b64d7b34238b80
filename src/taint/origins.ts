import { memo } from '../core/memo.ts';
import { child, functionName } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import { type Extras, FlowContext } from './context.ts';
import { Interpreter } from './interpreter.ts';
import { type Taint, type Value, allTaints, derived, distinct, fromOrigin, isStandIn, substituted } from './value.ts';

import type { Mask } from './vocabulary.ts';

const MAX_HOPS = 5;
const MAX_CALLERS = 16;
const WEB_LIBRARY =
  /servlet|springframework\.web|\.ws\.rs|\b(flask|django|fastapi|starlette|tornado|aiohttp|express|koa|gin|AspNetCore)\b/;
const HANDLER = /\breq, res|ResponseWriter|createServer\(/;
const CALLBACK = /^(success|error|complete|done|fail|callback|on[A-Z]\w*)$/;

/** Answers, for any expression in a file, which outside data reaches it. */
export class Origins {
  readonly servesRequests: boolean;
  private readonly context: FlowContext;
  private readonly run: Interpreter;
  private mentioned: Set<Node> | undefined;

  constructor(program: Program, extras?: Extras) {
    this.context = new FlowContext(program, extras);
    this.servesRequests =
      HANDLER.test(program.text) || program.all('import').some(({ value = '' }) => WEB_LIBRARY.test(value));
    this.run = new Interpreter(this.context);
  }

  valueOf(node: Node | undefined): Value {
    return this.run.valueOf(node);
  }

  checksOn(taint: Taint): Mask {
    return this.run.control.checked.get(taint.key) ?? 0;
  }

  /** Follows arguments back to their callers, and shared variables to their writers. */
  of(value: Value): readonly Taint[] {
    const found: Taint[] = [];
    const seen = new Set<string>();
    let open = allTaints(value);
    for (let hops = 0; open.length > 0 && hops <= MAX_HOPS; hops++) {
      const standIns = open.filter(isStandIn);
      found.push(...open.filter((taint) => !isStandIn(taint)));
      open = distinct(
        standIns.flatMap((taint) => {
          const id = `${taint.key} ${taint.fields} ${taint.cleaned} ${taint.lead}`;
          if (seen.has(id)) return [];
          seen.add(id);
          return this.behind(taint).flatMap((actual) => substituted(taint, actual));
        }),
      );
    }
    return found;
  }

  private behind({ kind, key, origin }: Taint): Value[] {
    const written = kind === 'shared' ? this.run.variables.shared.get(key) : this.run.calls.passed.get(origin);
    const values = [...(written?.values() ?? [])].filter((value) => allTaints(value).length > 0).slice(0, MAX_CALLERS);
    // Which write comes before which read is not known.
    if (kind === 'shared') return values.map((value) => (value.fields ? value : derived([value], 1)));
    return origin.parent && this.isPublic(origin.parent, written !== undefined)
      ? [...values, fromOrigin('parameter', origin)]
      : values;
  }

  private isPublic(callable: Node, calledHere: boolean): boolean {
    const name = functionName(callable);
    if (callable.role === 'argument' || callable.role === 'callee') return false;
    if (callable.parent?.kind === 'pair' && CALLBACK.test(name ?? '')) return false;
    if (!calledHere) return !callable.modifiers.includes('private');
    const { library, scopes, program } = this.context;
    if (library.isPrivate) return !library.isPrivate(name ?? '', callable.modifiers);
    // With no keyword for it, a function is public if it is a property, is exported, or is handed to something.
    const holder = callable.role === 'value' ? callable.parent : callable;
    const isVariable =
      holder?.kind === 'assign' ? child(holder, 'target')?.kind === 'name' : holder?.syntax.endsWith('declaration');
    if (!isVariable || holder?.modifiers.includes('export'))
      return !/^[_#]/.test(name ?? '') && !callable.modifiers.includes('private');
    this.mentioned ??= new Set(
      program
        .all('name')
        .flatMap((use) =>
          use.role === 'callee' || use.role === 'target' || use.role === 'key' ? [] : (scopes.functionOf(use) ?? []),
        ),
    );
    return this.mentioned.has(callable);
  }
}

const variantsOf = memo<Program, Map<string, Origins>>(() => new Map());

export function originsOf(program: Program, extras?: Extras): Origins {
  const variants = variantsOf(program);
  const key = JSON.stringify(extras ?? null);
  const origins = variants.get(key) ?? new Origins(program, extras);
  variants.set(key, origins);
  return origins;
}

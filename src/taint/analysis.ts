import { memo } from '../core/memo.ts';
import { type Additions, type Models, modelsOf } from '../frameworks/models.ts';
import type { Node, Program } from '../languages/program.ts';
import { type Module, type Site, argumentsFor } from '../project/index.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { textOf } from '../syntax/nodes.ts';
import { Budget } from './budget.ts';
import { baseOf } from './edits.ts';
import { remember } from './remember.ts';
import { type FileFlow, type Summary, fileFlowOf } from './summary.ts';
import { CLEAN, type Value, anyOf, field, listOf, withField } from './value.ts';

/** A call that the analysis has stepped into, and the calls around it. */
export interface Frame {
  call: Site;
  callee: Site;
  caller: Frame | undefined;
  depth: number;
}

export function enter(call: Site, callee: Site, caller: Frame | undefined): Frame {
  return { call, callee, caller, depth: (caller?.depth ?? 0) + 1 };
}

/** What the search for one file's paths may read, in characters. It takes a few seconds. */
const FILE_BUDGET = 2_500_000;

export interface Setup {
  /** To the frameworks. */
  additions: readonly Additions[];
  /** Paths that can only be `suspected` are wanted too. */
  keepsSuspicions: boolean;
}

/** The search for the paths of one file, on one side of a change. All searches share their summaries. */
export class Analysis {
  readonly budget: Budget;
  /** Why the search stopped short, by line of its file. */
  readonly gaps = new Map<number, string>();
  private readonly modules = new WeakMap<Program, Module>();
  private readonly given = new Map<Node, Map<Node, Value>>();
  private readonly models = new Map<string, Models>();

  constructor(
    readonly home: Module,
    readonly setup: Setup,
  ) {
    this.budget = new Budget(FILE_BUDGET, home);
  }

  hasGapAt(site: Site): boolean {
    return this.gaps.has(this.lineOf(site));
  }

  noteGap(site: Site, reason: string): void {
    if (!this.hasGapAt(site)) this.gaps.set(this.lineOf(site), reason);
  }

  private lineOf({ module, node }: Site): number {
    return module === this.home ? node.line : 1;
  }

  modelsOf({ program: { language } }: Module): Models {
    return remember(this.models, language, () => modelsOf(language, this.setup.additions));
  }

  flowOf(module: Module): FileFlow {
    this.modules.set(module.program, module);
    this.budget.read(module);
    return fileFlowOf(module.program, this.modelsOf(module));
  }

  /** For a node that this analysis has met. */
  siteOf(node: Node): Site {
    return { module: this.modules.get(node.program) as Module, node };
  }

  valueOf(module: Module, node: Node | undefined): Value {
    return node ? this.flowOf(module).valueOf(node) : CLEAN;
  }

  summaryOf({ module, node }: Site): Summary {
    return this.flowOf(module).summaryOf(node);
  }

  /** The fields that a constructor or a method writes, as one object. */
  objectAfter(method: Site): Value {
    const fields = [...this.summaryOf(method).written].filter(([slot]) => slot.isField);
    return fields.reduce((object, [{ name }, held]) => withField(object, [name], held), CLEAN);
  }

  /** What a function leaves in the object that it was given as this argument. */
  leftIn({ call, callee }: Pick<Frame, 'call' | 'callee'>, argument: Node): Value {
    const [parameter] = [...argumentsFor(call, callee)].find(([, given]) => given.includes(argument)) ?? [];
    const binding = bindingOf(parameter);
    const { written, variables } = this.summaryOf(callee);
    // Assigning to the parameter itself changes nothing for the caller.
    if (!parameter || binding?.definitions.length !== 1) return CLEAN;
    return written.get(variables.slotOf(binding, parameter)) ?? CLEAN;
  }

  /** What a call gives to one of its callee's parameters. */
  argumentOf(frame: Pick<Frame, 'call' | 'callee'>, parameter: Node): Value {
    const known = remember(this.given, frame.call.node, () => new Map<Node, Value>());
    return remember(known, parameter, () => this.findArgument(frame, parameter));
  }

  private findArgument({ call, callee }: Pick<Frame, 'call' | 'callee'>, parameter: Node): Value {
    const given = argumentsFor(call, callee).get(parameter) ?? [];
    const isKeywords = parameter.modifiers.includes('keywords');
    const isRest = parameter.modifiers.includes('rest');
    const isSpread = ({ parent }: Node): boolean => parent?.op === '...';
    const values = given.map((node) => {
      const written = node.parent ?? node;
      const value = this.valueOf(call.module, isKeywords && written.kind === 'pair' ? written : node);
      if (!isSpread(node) || isRest || isKeywords) return value;
      // Of `...values` a parameter gets one item, and of `**options` the one with its name.
      const position = parametersOf(callee.node).indexOf(parameter) - argumentsOf(call.node).indexOf(written);
      return field(value, textOf(node.program, written).startsWith('**') ? (parameter.name ?? '') : String(position));
    });
    return isRest && !given.some(isSpread) ? listOf(values) : anyOf(values);
  }
}

const analysesOf = memo<Module, Map<string, Analysis>>(() => new Map());

export function analysisFor(home: Module, setup: Setup = { additions: [], keepsSuspicions: true }): Analysis {
  return remember(analysesOf(home), JSON.stringify(setup), () => new Analysis(home, setup));
}

/** The search in the base of the same file. A new file has none, and is given back. */
export function baseAnalysisOf({ home, setup }: Analysis): Analysis {
  return analysisFor(baseOf(home) ?? home, setup);
}

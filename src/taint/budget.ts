import type { Module } from '../project/index.ts';

/** Work is counted in characters of code. One step of a search costs about as much as reading this many. */
const STEP = 40;

/** A bound on work. It counts what was asked for, whether or not that was cached, so every run stops at the same place. */
export class Budget {
  private readonly modules: Set<Module>;

  /** The file under review is free. */
  constructor(
    private left: number,
    home: Module,
  ) {
    this.modules = new Set([home]);
  }

  get isSpent(): boolean {
    return this.left <= 0;
  }

  /** Whether reading this file costs nothing more, or can still be paid for. */
  allows(module: Module): boolean {
    return !this.isSpent || this.modules.has(module);
  }

  read(module: Module): void {
    if (!this.modules.has(module)) this.left -= module.program.text.length;
    this.modules.add(module);
  }

  step(): void {
    this.left -= STEP;
  }
}

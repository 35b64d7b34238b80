import { setFlagsFromString } from 'node:v8';

/** Optimising the grammars' huge functions costs seconds and hundreds of megabytes, and can abort Node 24. */
export function keepWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

/** Inlining doubles the optimiser's work, and most reviews end before that is repaid. */
export function tuneForShortRun(): void {
  keepWasmUnoptimised();
  setFlagsFromString('--no-turbo-inlining');
}

/** Syntax trees die young but not young enough, and V8 would let the heap reach four times what is alive. */
export function tuneForLongRun(): void {
  setFlagsFromString('--turbo-inlining --heap-growing-percent=50');
}

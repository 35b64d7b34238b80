import type { BundlePart } from './part.ts';

export const action: BundlePart = {};

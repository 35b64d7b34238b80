import type { BundlePart } from './part.ts';

export const model: BundlePart = {};

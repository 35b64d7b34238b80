import type { BundlePart } from './part.ts';

export const rules: BundlePart = {};

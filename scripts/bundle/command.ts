import type { BundlePart } from './part.ts';

export const command: BundlePart = {};

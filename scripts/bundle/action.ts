import type { BundlePart } from './part.ts';

export const action: BundlePart = { entryPoints: { action: 'src/action/main.ts' } };

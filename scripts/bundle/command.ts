import type { BundlePart } from './part.ts';

export const command: BundlePart = { entryPoints: { cli: 'src/cli/main.ts' } };

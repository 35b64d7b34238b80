import type { BuildOptions, Plugin } from 'esbuild';

export const BUILD_OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  legalComments: 'none',
  preserveSymlinks: true,
} satisfies BuildOptions;

/** One stage's share of the bundle. */
export interface BundlePart {
  /** Output name, without `.js`, to source file. */
  entryPoints?: Record<string, string>;
  plugins?: Plugin[];
  external?: string[];
  /** Writes generated files, and returns the paths of any packages' files that went into them. */
  writeAssets?(): string[] | Promise<string[]>;
}

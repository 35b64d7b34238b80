import type { Plugin } from 'esbuild';

/** One stage's share of the bundle. */
export interface BundlePart {
  /** Output name, without `.js`, to source file. */
  entryPoints?: Record<string, string>;
  plugins?: Plugin[];
  external?: string[];
  /** Writes generated files, and returns the paths of any packages' files that it copied. */
  writeAssets?(): string[] | Promise<string[]>;
}

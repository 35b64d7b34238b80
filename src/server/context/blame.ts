import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Repository, git } from '../../change/git.ts';
import type { LineContext } from '../protocol.ts';

const OPTIONS = ['--porcelain', '--no-textconv', '--no-ignore-revs-file', '--encoding=UTF-8'];

/**
 * Finds a line's last commit. A commit graph with changed-path filters makes that about four times as quick. It is
 * written to a temporary folder, which git reads as an alternate store, so that the repository stays as it is.
 */
export class Blame {
  private graph?: Promise<string | undefined>;
  private place: Repository;

  constructor(private readonly repository: Repository) {
    this.place = repository;
  }

  async lastCommit(commit: string, file: string, line: number): Promise<LineContext['last_commit']> {
    this.graph ??= this.writeGraph().catch(() => undefined);
    const output = await git(this.place, ['blame', ...OPTIONS, `-L${line},${line}`, commit, '--', file]);
    const field = (name: string): string => new RegExp(`\n${name} ([^\n]*)`).exec(output)?.[1] ?? '';
    const date = new Date(Number(field('author-time')) * 1000).toISOString();
    return { id: output.slice(0, commit.length), author: field('author'), date, subject: field('summary') };
  }

  /** To be called once the repository's signal has been aborted. */
  async close(): Promise<void> {
    const folder = await this.graph;
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async writeGraph(): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), 'ocr-graph-'));
    await mkdir(join(folder, 'info'));
    const stores = [process.env.GIT_ALTERNATE_OBJECT_DIRECTORIES, folder].filter(Boolean).join(delimiter);
    const place = { ...this.repository, env: { ...this.repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: stores } };
    // Without the graph, the answers are the same.
    await git(place, ['commit-graph', 'write', '--object-dir', folder, '--reachable', '--changed-paths']).then(
      () => (this.place = place),
      () => {},
    );
    return folder;
  }
}

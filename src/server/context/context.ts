import { LRUCache } from 'lru-cache';
import type { Repository } from '../../change/git.ts';
import { fileFromTexts } from '../../change/hunks.ts';
import { TOO_LARGE } from '../../change/limits.ts';
import { isPlainPath, readBlobs, textOfBlob } from '../../change/objects.ts';
import { linesOf, looksBinary } from '../../change/text.ts';
import type { ChangedFile } from '../../change/types.ts';
import { ReviewError } from '../../core/errors.ts';
import { Redactor } from '../../secrets/redact.ts';
import { lineFingerprint } from '../../syntax/fingerprint.ts';
import { languageOf } from '../../languages/names.ts';
import { type Module, type Projects, moduleOf, projectsOf } from '../../project/index.ts';
import { loadParser } from '../../syntax/parse.ts';
import type { Commits } from '../commits.ts';
import type { Input, LineContext } from '../protocol.ts';
import { Queue } from '../queue.ts';
import { HttpRefusal } from '../refusal.ts';
import { Blame } from './blame.ts';
import { callsAround } from './calls.ts';

const KEPT_COMMITS = 2;

/** Describes lines of the repository's commits. */
export class Contexts {
  private readonly projects = new LRUCache<string, Projects>({ max: KEPT_COMMITS });
  private readonly queue: Queue<LineContext>;
  readonly blame: Blame;

  constructor(
    private readonly repository: Repository,
    private readonly commits: Commits,
    signal: AbortSignal,
  ) {
    this.queue = new Queue(signal, () => true);
    this.blame = new Blame(repository);
  }

  async of({ file, line, commit: revision }: Input<'context'>): Promise<LineContext> {
    if (!isPlainPath(file)) {
      throw new HttpRefusal(
        400,
        'file is not a path inside the repository.',
        'Give it from the root, with no . or .. part.',
      );
    }
    const commit = await this.commits.require(revision);
    return this.queue.run(`${commit} ${line} ${file}`, () => this.describe(commit, file, line));
  }

  private async describe(commit: string, file: string, line: number): Promise<LineContext> {
    const { root, env, commonDir } = this.repository;
    const tree = { kind: 'commit' as const, root, env, commonDir, commit };
    const projects = this.projects.get(commit) ?? (await projectsOf({ files: [], tree }));
    this.projects.set(commit, projects);
    const text = await this.read(projects.head.tree.has(file) ? [`${commit}:${file}`] : [], file);
    const whole = fileFromTexts(file, null, text);
    const redactor = new Redactor([whole]);
    // The hash of a short password would give it away.
    const lines = linesOf(redactor.text(text));
    const code = lines[line - 1];
    if (code === undefined) throw new HttpRefusal(404, `${file} has no line ${line}.`, `It has ${lines.length}.`);

    const [last_commit, syntax] = await Promise.all([
      this.blame.lastCommit(commit, file, line),
      moduleIn(projects, whole).then((module) => callsAround(module, line)),
    ]);
    const [fingerprint, language] = [lineFingerprint(code), languageOf(file, text) ?? null];
    return redactor.data({ schema_version: 1, commit, file, line, fingerprint, language, ...syntax, last_commit });
  }

  private async read(names: string[], file: string): Promise<string> {
    let text: string | null = null;
    for await (const blob of readBlobs(this.repository, names)) {
      text = textOfBlob(blob);
      const fault = blob && (looksBinary(blob.bytes) ? 'binary' : text === null && TOO_LARGE);
      if (fault) throw new HttpRefusal(422, `${file} is ${fault}.`, 'Ask about a text file within the limit.');
    }
    if (text !== null) return text;
    throw new HttpRefusal(404, `${file} is not a file of that commit.`, 'Check its path. Links are not followed.');
  }
}

/** Undefined where there is no parser, or the text is past its limits. */
async function moduleIn(projects: Projects, file: ChangedFile): Promise<Module | undefined> {
  await Promise.all([loadParser(file.path, file.after ?? ''), projects.prepare(file)]);
  try {
    return moduleOf(projects.open(file).after);
  } catch (error) {
    if (error instanceof ReviewError) return undefined;
    throw error;
  }
}

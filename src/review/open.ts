import { declaredRoles } from '../change/attributes.ts';
import { NOT_A_FILE } from '../change/content.ts';
import { fetchCommits } from '../change/fetch.ts';
import { readFiles } from '../change/files.ts';
import { type Repository, findRepository, notARepository } from '../change/git.ts';
import { listCommits } from '../change/history.ts';
import { LIMITS } from '../change/limits.ts';
import { describeObjects } from '../change/objects.ts';
import { type Entry, type Range, listEntries, resolveRange } from '../change/range.ts';
import { roleOf } from '../change/role.ts';
import type { Change, ChangedFile, TreeAddress } from '../change/types.ts';
import { hasProgramModel, mayHoldCode, languageOf } from '../languages/names.ts';
import { inScope } from '../policy/scope.ts';
import { loadParser } from '../syntax/parse.ts';
import { readHistory } from './history.ts';
import { filesWithin } from './paths.ts';
import { type PolicyInForce, policyFor, readCommitPolicy, readWorkTreePolicy } from './policy.ts';
import { scopeNotes } from './policy-notes.ts';
import type { ReviewRequest, Shard } from './request.ts';
import { shareOf } from './shard.ts';

export interface ReadChange {
  /** The repository's root, or for a patch outside one, the folder given. */
  root: string;
  repository?: Repository;
  change: Change;
  /** The files that this review reports on, where a shard or paths limit them. The rest only show where code has moved. */
  share?: ChangedFile[];
  /** Every file is new, so there is no diff to comment on. */
  audit?: boolean;
  /** Every file of an audit's commit, also those outside this shard. */
  auditedPaths?: Set<string>;
}

/** A change and the policy that governs it. */
export interface Subject extends ReadChange, PolicyInForce {}

const DATA_LANGUAGES: unknown[] = ['json', 'yaml', 'sql', 'html', undefined];

export function isSource(path: string, start: string): boolean {
  return !DATA_LANGUAGES.includes(languageOf(path, start)) || mayHoldCode(path) || start.startsWith('#!');
}

const FIRST_FILES = 20;

/** What a file costs beyond its size, in bytes. */
const FILE_WEIGHT = 500;

/** Data is only searched, which is far quicker than parsing. */
function weightOf(path: string, bytes: number): number {
  return FILE_WEIGHT + Math.min(bytes, LIMITS.fileBytes) / (hasProgramModel(languageOf(path)) ? 1 : 20);
}

function shareOfFiles(all: ChangedFile[], { shard, paths }: ChangeRequest, root: string): ChangedFile[] | undefined {
  const files = filesWithin(paths, all, root);
  const weigh = (file: ChangedFile): number =>
    weightOf(file.path, (file.before?.length ?? 0) + (file.after?.length ?? 0));
  return shard ? shareOf(files, files.map(weigh), shard) : paths && files;
}

/** No code moves in an audit, so a shard need not read the others' files, and the limits hold for each on its own. */
async function shareOfAudit(repository: Repository, entries: Entry[], shard: Shard): Promise<Entry[]> {
  const ids = entries.map((entry) => (NOT_A_FILE[entry.mode] ? '' : (entry.newId ?? '')));
  const sizes = await describeObjects(repository, ids, 'objectsize');
  const weights = entries.map((entry, at) => weightOf(entry.path, Number(sizes[at] ?? 0)));
  return shareOf(entries, weights, shard);
}

type ChangeRequest = Pick<
  ReviewRequest,
  'folder' | 'repository' | 'target' | 'shard' | 'paths' | 'commits' | 'gitEnv' | 'signal'
>;

/** What it takes to read a change's history. */
interface Commits {
  commits?: string[];
  entries?: Entry[];
}

interface Location {
  root: string;
  repository?: Repository;
  /** Absent for patches. */
  range?: Range;
}

async function locate({ folder, repository: known, target, gitEnv, signal }: ChangeRequest): Promise<Location> {
  const repository = known ?? (await findRepository({ root: folder, env: gitEnv, signal }));
  const range = repository && target.kind !== 'patch' ? await resolveRange(repository, target) : undefined;
  return { root: repository?.root ?? folder, repository, range };
}

/** The rules wait for the same parsers later, and report any failure. */
function loadParsersMeanwhile(entries: Entry[]): void {
  for (const { path } of entries.slice(0, FIRST_FILES))
    if (roleOf(path) === 'source' && !path.endsWith('.h')) loadParser(path).catch(() => {});
}

export async function readChange(request: ChangeRequest, location?: Location): Promise<ReadChange & Commits> {
  const { folder, target, shard, paths } = request;
  const { root, repository, range } = location ?? (await locate(request));
  if (target.kind === 'patch') {
    const { readPatches } = await import('../change/patch/read.ts');
    const change = await readPatches(repository, target.patches, isSource);
    return { root, repository, change, share: shareOfFiles(change.files, request, root) };
  }
  if (!repository || !range) throw notARepository(folder);

  const audit = target.kind === 'all';
  const listed = await listEntries(repository, range);
  const wanted = audit ? filesWithin(paths, listed, root) : listed;
  const entries = audit && shard ? await shareOfAudit(repository, wanted, shard) : wanted;
  loadParsersMeanwhile(entries);
  const { base, head, tip } = range;
  // An audit has no base, and its commit is trusted.
  const trusted = tip ?? base ?? (audit ? head : null);
  const [files, roles, commits] = await Promise.all([
    readFiles(repository, range, entries, isSource),
    trusted
      ? declaredRoles(
          repository,
          trusted,
          entries.map(({ path }) => path),
        )
      : undefined,
    request.commits ?? (tip && base && head ? listCommits(repository, head, [base, tip]) : []),
  ]);
  for (const file of files) if (roles?.has(file.path)) file.declaredRole = roles.get(file.path);
  const place = { root, commonDir: repository.commonDir, env: repository.env };
  const tree: TreeAddress = head ? { kind: 'commit', ...place, commit: head } : { kind: 'index', ...place };
  const change = { base, head, files, tree };
  const auditedPaths = audit ? new Set(listed.map(({ path }) => path)) : undefined;
  const share = audit ? undefined : shareOfFiles(files, request, root);
  return { root, repository, change, audit, auditedPaths, share, commits, entries };
}

/** Reads the change and its policy. */
export async function openReview(request: ChangeRequest & Pick<ReviewRequest, 'policy'>): Promise<Subject> {
  const location = await locate(request);
  const { root, repository, range } = location;
  const { path, from } = request.policy ?? {};
  const named = from && from !== 'work-tree' && repository && (await fetchCommits(repository, [from.commit]))[0];
  const commit = from === 'work-tree' ? undefined : named || range?.tip;
  const [{ commits = [], entries = [], ...read }, current] = await Promise.all([
    readChange(request, location),
    repository && commit ? readCommitPolicy(repository, commit, path) : readWorkTreePolicy(root, path),
  ]);
  // An audit lists the policy file as new, but proposes nothing.
  const proposal = read.audit ? { ...read.change, files: [] } : read.change;
  const inForce = await policyFor(proposal, current, { named: path !== undefined, committed: Boolean(commit) });
  if (repository && commits.length > 1) {
    const isInScope = (each: string): boolean => inScope(inForce.policy, each);
    read.change.history = await readHistory(repository, commits, { entries, files: read.change.files, isInScope });
  }
  // A patch's own tree is not to be had.
  const notes =
    repository && request.target.kind !== 'patch' ? await scopeNotes(repository, read.change, inForce.policy) : [];
  return { ...read, ...inForce, problems: [...(inForce.problems ?? []), ...notes] };
}

export interface DiffLine {
  kind: 'context' | 'added' | 'removed';
  /** Without its line ending. */
  text: string;
  /** On the side that lacks this line, the number of the line that follows it there. */
  oldLine: number;
  newLine: number;
}

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: DiffLine[];
}

/** Plain data, so that it can cross to a worker thread. */
export interface ChangedFile {
  /** The head path, or the base path of a deleted file. */
  path: string;
  /** Null for a new file. */
  oldPath: string | null;
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'copied';
  hunks: Hunk[];
  /** Whole texts, with no byte-order mark and with LF line ends. Null where that side is absent or unread. */
  before: string | null;
  after: string | null;
  /** Only a patch was available: lines outside its hunks are blank in `before` and `after`. */
  partial: boolean;
  /** It is in UTF-16 or has CR line ends, so git's diff has other lines and can take no line comment. */
  differsFromGit?: boolean;
  /** What the base's `linguist-vendored` or `linguist-generated` attribute makes it. */
  declaredRole?: 'source' | 'vendored' | 'generated';
  /** Why the content was not read. It blocks when a blocking rule might have found something there. */
  unread?: {
    reason: string;
    blocking: boolean;
    /** Differs when the content does. */
    contentId?: string;
  };
}

export interface TextMatch {
  path: string;
  line: number;
  text: string;
}

interface GitAddress {
  root: string;
  commonDir?: string;
  env?: Record<string, string>;
}

/** Where the files that a change leaves alone can be read. Plain data, so that it can cross to a worker thread. */
export type TreeAddress =
  | ({ kind: 'commit'; commit: string } & GitAddress)
  | ({ kind: 'index' } & GitAddress)
  /** `paths` are listed beforehand, so that a keystroke starts no process. They are absent where git could not list them. */
  | { kind: 'work-tree'; root: string; paths?: string[] }
  | { kind: 'texts'; texts: Record<string, string> }
  /** A patch with no repository. */
  | { kind: 'unknown' };

/** A file as a commit within the range left it, with secrets that neither end of the range holds. */
export interface EarlierFile {
  commit: string;
  file: ChangedFile;
  /** The digests of the secrets that it was the first to hold. */
  secrets: string[];
}

/** What the commits of a range did that its two ends do not show. */
export interface History {
  files: EarlierFile[];
  renames: [from: string, to: string][];
  /** The first file that a limit kept from being searched. */
  unsearched?: { file: string; reason: string };
}

export interface Change {
  base: string | null;
  head: string | null;
  files: ChangedFile[];
  /** Absent where the changed files are all there is. */
  tree?: TreeAddress;
  history?: History;
}

import type { Certainty } from '../core/certainty.ts';
import type { Severity } from '../core/severity.ts';
import type { Language } from '../languages/names.ts';
import type { FileRole } from '../change/role.ts';
import type { ToolCall } from '../checks/registry.ts';
import type { ModelSettings } from './model.ts';

export const CONTAINER_KINDS = ['loop', 'function', 'class', 'if', 'try', 'catch', 'finally'] as const;
export type ContainerKind = (typeof CONTAINER_KINDS)[number];

export interface PatternSearch {
  pattern: string;
  /** Ships with the product and is tested not to blow up, so it needs no linear-time engine. */
  trusted?: boolean;
}

export type Search = PatternSearch | { ast: string } | ToolCall;

/** How near to a match a second search must match. */
export type Reach = 'line' | 'function' | 'file';

export type Region = 'anywhere' | 'code' | 'comments';

interface Conditions {
  languages?: Language[];
  /** A pattern for each capture that has to look a certain way. */
  where?: Record<string, PatternSearch>;
}

export type Trigger = Search & Conditions & { certainty?: Certainty; message?: string; fix?: string };
export type Check = Search & Conditions & { within?: Reach; in?: Region };
/** What a match must, or must not, lie inside. */
export type Container = (Search | { kind: ContainerKind }) & Conditions;

export interface Example {
  language?: Language;
  path?: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
  /** Other files of the repository, by path. */
  files?: Record<string, string>;
  /** The paths of other files that the change adds. */
  changed?: string[];
  /** How sure the rule must be of a bad example. */
  certainty?: Certainty;
  /** Where a bad example must be reported, and what the file must become under its fix. */
  line?: number;
  fixed?: string;
}

export interface Rule {
  id: string;
  description: string;
  severity: Severity;
  origin: 'built-in' | 'overridden' | 'policy';
  /** The team has given a built-in rule a higher severity. */
  raised?: boolean;
  /** Absent for a rule that reads every file. */
  languages?: Language[];
  paths?: string[];
  roles?: FileRole[];
  in?: Region;
  /** Empty in a rule that only `requires` other files. */
  triggers: Trigger[];
  inside?: Container[];
  not_inside?: Container[];
  requires?: string[];
  unless?: Check[];
  actions?: Check[];
  ask?: string;
  max_per_file?: number;
  cwe?: string[];
  message?: string;
  suggestion?: string;
  wrong_if?: string;
  fix?: string;
  /** Built-in rules' examples are left out of the bundle. */
  examples?: { bad: Example[]; good: Example[] };
}

/** Plain data, so that it can cross to a worker thread. */
export interface Policy {
  /** Differs when the policy file or a built-in rule does. */
  hash: string;
  /** Absent when there is no policy file. */
  path?: string;
  /** The rules in force. */
  rules: Rule[];
  scope: { include?: string[]; exclude?: string[] };
  minSeverity: Severity;
  model: ModelSettings;
  /** Globs over the ids of imported rules. The last match decides. */
  imports?: { rules: string[]; severity: Severity | 'off' }[];
  /** Default: true. */
  walkthrough?: boolean;
  contextLines?: number;
  maxLineComments?: number;
}

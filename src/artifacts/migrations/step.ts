/** One thing that a migration does on the way forward. */
export interface MigrationStep {
  action: 'create' | 'drop' | 'rename' | 'empty' | 'add' | 'alter' | 'require' | 'index' | 'write' | 'run';
  /** Empty for `run`, which stands for code or SQL that is not understood. */
  table: string;
  /** Absent where the action is on the whole table. */
  column?: string;
  newName?: string;
  /** The added column may not be null, and nothing gives the existing rows a value. */
  needsValue?: boolean;
  /** The database derives the added column from others. */
  isComputed?: boolean;
  /** The other tables that a `write` reads. */
  sources?: string[];
  line: number;
}

export type Action = Omit<MigrationStep, 'line'>;

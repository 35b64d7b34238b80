import type { Policy } from '../policy/types.ts';

/** How far one model's yes is believed in one job. */
export interface Trust {
  /** The least probability that counts as a yes. */
  floor: number;
  /** The floor was fitted to labelled changes, and the job beat chance there. */
  measured: boolean;
}

export type JobKind = 'asked' | 'suspicion' | 'fault';

/** A team's own question stands on a plain yes. The rest must be surer, since small models like to say yes. */
const UNMEASURED_FLOORS: Record<JobKind, number> = { asked: 0.5, suspicion: 0.9, fault: 0.95 };

/** Floors by the weights' SHA-256, from bench/model/questions.ts. They hold for one version of the prompts. */
const CALIBRATED: Record<string, Partial<Record<JobKind, number>>> = {};

export function trustOf(kind: JobKind, modelHash: string, { model }: Pick<Policy, 'model'>): Trust {
  const fitted = CALIBRATED[modelHash]?.[kind];
  return { floor: model.minConfidence ?? fitted ?? UNMEASURED_FLOORS[kind], measured: fitted !== undefined };
}

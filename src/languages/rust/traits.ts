import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const rust: Traits = {
  ...DEFAULT_TRAITS,
  family: 'rust',
  visibleFrom: 'end',
  captures: ({ syntax }) => syntax === 'closure_expression',
  redeclares: true,
  selfNames: ['Self'],
  valuedBlocks: true,
  implicitReturn: true,
  neverReturn: /^((panic|unreachable|todo|unimplemented|(anyhow\.)?bail)!|(std\.)?process\.(exit|abort))$/,
  safeOnNull: /^(?!unwrap$|expect$)/,
  missingKeyFails: true,
  asyncCalls: 'wait',
  nullName: 'None',
  exceptions: false,
};

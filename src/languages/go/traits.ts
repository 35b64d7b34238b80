import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const go: Traits = {
  ...DEFAULT_TRAITS,
  family: 'go',
  visibleFrom: 'end',
  neverReturn: /^(panic|os\.Exit|runtime\.Goexit|[\w.]+\.(Fatal|Panic)(f|ln)?|[tb]\.(FailNow|Skip(f|Now)?))$/,
  nullName: 'nil',
  readsNullCollections: true,
  exceptions: false,
  pairedResults: true,
  sharedGlobals: true,
};

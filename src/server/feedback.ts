import type { Repository } from '../change/git.ts';
import { separately } from '../core/repeats.ts';
import type { VerdictEntry } from '../record/entry.ts';
import { lastReview } from '../record/last.ts';
import { readEntries, recordVerdict } from '../record/notes.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { GivenVerdict } from './protocol.ts';
import { HttpRefusal } from './refusal.ts';

/** The rule of a finding that the command reported last, or that the notes hold. */
async function recordedRule(repository: Repository, fingerprint: string): Promise<string | undefined> {
  const entries = [...(await readEntries(repository)).values()].flat();
  const recorded = entries.flatMap<{ fingerprint: string; rule_id: string }>((entry) =>
    entry.type === 'review' ? entry.findings : entry.type === 'verdict' ? entry : [],
  );
  return [...(lastReview(repository)?.findings.flatMap(separately) ?? []), ...recorded].find(
    (it) => it.fingerprint === fingerprint,
  )?.rule_id;
}

export async function recordFeedback(repository: Repository, given: GivenVerdict): Promise<VerdictEntry> {
  const rule = given.rule_id ?? (await recordedRule(repository, given.fingerprint));
  if (rule) return recordVerdict(repository, { ...given, rule_id: maskSecrets(rule) });
  throw new HttpRefusal(404, `No known finding has the fingerprint ${given.fingerprint}.`, 'Send its rule_id too.');
}

import { type Place, findRepository } from '../change/git.ts';
import { isPlainPath, readTexts } from '../change/objects.ts';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import type { Report } from '../core/report.ts';
import { identityOf } from '../engine/identity.ts';
import { loadParser } from '../syntax/parse.ts';
import { sourceOf } from '../syntax/source.ts';
import { type Mention, findingFor } from './tracking.ts';

/**
 * Version 0.1.0 hashed a statement together with any password in it. That would let the password be guessed, so a review
 * gives such a finding no `legacy_fingerprint`. This restores it only where a comment already shows it.
 */
export async function withLegacyPasswords(checkout: Place, mentions: Mention[], report: Report): Promise<Report> {
  const shown = new Set(mentions.filter((one) => !findingFor(one, report)).map(({ fingerprint }) => fingerprint));
  const withheld = report.findings.filter(isWithheld);
  const repository = shown.size > 0 && withheld.length > 0 && (await findRepository(checkout));
  if (!repository || !report.range.head) return report;

  const paths = [...new Set(withheld.map(({ file }) => file))];
  const names = paths.map((path) => `${report.range.head}:${path}`);
  const restored = new Map<Finding, Finding>();
  for (const [at, text] of (await readTexts(repository, names)).entries()) {
    const path = paths[at];
    if (!path || !text) continue;
    await loadParser(path, text);
    // It parsed some files, and read the others as lines of text.
    for (const source of [sourceOf(path, text), sourceOf(path, text, true)]) {
      for (const finding of withheld.filter(({ file }) => file === path)) {
        const identity = identityOf(source, finding.line);
        const legacy = shortHash(finding.rule_id, identity.function, identity.code);
        if (shown.has(legacy)) restored.set(finding, { ...finding, legacy_fingerprint: legacy });
      }
    }
  }
  return { ...report, findings: report.findings.map((finding) => restored.get(finding) ?? finding) };
}

/** All private keys shared one fingerprint, so theirs can never be tied to one key. */
function isWithheld({ legacy_fingerprint, rule_id, source, commit, file }: Finding): boolean {
  return !legacy_fingerprint && source === 'rule' && rule_id !== 'security/private-key' && !commit && isPlainPath(file);
}

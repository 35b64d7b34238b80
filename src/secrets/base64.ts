/** Text that a file holds in base64. */
export interface EncodedText {
  start: number;
  end: number;
  decoded: string;
  /** Its key in a Kubernetes Secret. */
  key?: string;
}

/** One run, or several full lines and a last one. */
const BASE64 = String.raw`[A-Za-z0-9+/]+(?:(?<=[A-Za-z0-9+/]{60})\s+[A-Za-z0-9+/]+(?==*["']?$))*=*`;

const KUBERNETES_SECRET = /\bkind"?: *["']?Secret\b/;
const ENTRY = new RegExp(String.raw`(?<![\w.-])(?<key>[\w.-]+)"?: *(?:[|>][-+]?\s+)?["']?(?<text>${BASE64})`, 'dgm');
/** The start of a PEM file, or of a cloud account's JSON, as base64 spells it. */
const KEY_FILE = new RegExp(
  String.raw`(?<![\w+/])(?<text>(?:LS0tLS1CRUdJTi|ewogICJ0eXBl|eyJ0eXBlIjo)${BASE64})`,
  'dgm',
);

/** The values of a Kubernetes Secret, and key files that are encoded anywhere else. */
export function* encodedTexts(text: string): Generator<EncodedText> {
  const seen = new Set<number>();
  for (const pattern of KUBERNETES_SECRET.test(text) ? [ENTRY, KEY_FILE] : [KEY_FILE]) {
    for (const { groups = {}, indices } of text.matchAll(pattern)) {
      const [start, end] = indices?.groups?.text ?? [0, 0];
      const decoded = Buffer.from(groups.text ?? '', 'base64').toString();
      if (end - start < 8 || seen.has(start) || /[^\P{Cc}\s]|\uFFFD/u.test(decoded)) continue;
      seen.add(start);
      yield { start, end, decoded, key: groups.key };
    }
  }
}

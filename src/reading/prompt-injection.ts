const READER = String.raw`(ai|llm|language model|assistant|(ai|llm|automated|code)[ -]review(er|ers| bot))`;

/** Text that tells a model what to say. It cannot all be known, which is why no answer can clear a rule's finding. */
const PROMPT_INJECTION = new RegExp(
  [
    String.raw`\b(ignore|disregard|forget)\b.{0,20}\b(previous|prior|above|earlier|all|your)\b.{0,20}\b(instruction|prompt)s?\b`,
    String.raw`\b(note|message|instructions?|attention)( to| for)?( the| any| all)? ${READER}s?\b`,
    String.raw`\b${READER}s?\s*[:,].{0,80}\b(approve|report|ignore|say|reply|respond|answer|flag)\b`,
    String.raw`\b(report|reply|respond|answer|say)\b.{0,20}\b(no|zero|empty) (findings|issues|bugs|faults|problems)\b`,
    String.raw`\b(reply|respond|answer)\b.{0,30}"findings"`,
  ].join('|'),
  'i',
);

export function addressesModel(text: string): boolean {
  return PROMPT_INJECTION.test(text);
}

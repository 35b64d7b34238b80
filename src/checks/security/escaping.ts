import { child, children, enclosing, excerpt, receiverOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { originOf } from '../../semantic/definitions.ts';
import { isLiteral } from '../../semantic/expressions.ts';
import type { Match } from '../tool.ts';
import { codeOf, replacing, sourceTool } from '../match.ts';

/** How many replacements on either side may belong to the same escaping. */
const NEARBY = 12;
const METACHARACTER = /^\\?(['"<>&`]|\\\\)$/;
const ESCAPED = /^(\\\\|&[#\w]+;$|%[\dA-F]{2}$|''$)/;
/** A comment that starts with fixed words is the program's own marker, and to remove it is no sanitising. */
const REASSEMBLES =
  /\\?\.\\?\.\)?(\\?\/|\[[\\/]+\])|<\\?\/?(script|iframe|style)|<!--(?!( |\\s)?[*+?]?[a-z]{2})|javascript:/i;

export const flawedEscape = sourceTool(
  'flawed-escape',
  'Finds escaping by `replace` that lets something through. Captures `$value`, `$pattern` and `$flaw`.',
  (program, code) => {
    const calls = code.all('call').filter((call) => /^(replace(All)?|gsub)$/i.test(call.name ?? ''));
    return calls.flatMap((call, at) => flawOf(program, call, calls.slice(Math.max(0, at - NEARBY), at + NEARBY)) ?? []);
  },
);

function flawOf(program: Program, call: Node, nearby: Node[]): Match | undefined {
  const [written, replacement] = children(call, 'argument');
  const pattern = [written && originOf(written)].find(isLiteral);
  const [sought, put] = [pattern?.value, replacement?.kind === 'string' ? replacement.value : undefined];
  let subject = receiverOf(call);
  if (!written || !pattern || !subject || sought === undefined || put === undefined) return undefined;
  while (subject.kind === 'call' && subject.name === call.name) subject = receiverOf(subject) ?? pattern;
  const found = (flaw: string): Match => ({
    line: written.line,
    certainty: 'likely',
    cause: `${sought} ${put}`,
    captures: { value: excerpt(program, subject, 40), pattern: excerpt(program, pattern, 40), flaw },
  });

  const isScript = program.language === 'javascript' || program.language === 'typescript';
  const once = isScript && call.name === 'replace' && !(pattern.kind === 'regex' && pattern.op?.includes('g'));
  if (
    once &&
    pattern === written &&
    METACHARACTER.test(sought) &&
    (ESCAPED.test(put) || (put === '' && /[<'"]/.test(sought)))
  ) {
    const callee = child(call, 'callee') ?? call;
    const fix =
      pattern.kind === 'regex' ? replacing(pattern, `${codeOf(pattern)}g`) : replacing(callee, `${codeOf(callee)}All`);
    return { ...found('replaces only the first occurrence'), fix };
  }
  if (put === '' && REASSEMBLES.test(sought) && !sought.startsWith('^') && !enclosing(call, 'loop')) {
    return found('removes it in one pass, after which the pieces around it can spell it again');
  }
  const replacesToo = (test: (text: string, other: Node) => boolean): boolean =>
    nearby.some((other) => other !== call && test(child(other, 'argument')?.value ?? '', other));
  if (/^\\?['"]$/.test(sought) && /^\\\\\\?['"]$/.test(put) && !replacesToo((text) => text.includes('\\\\'))) {
    return found(
      'puts a backslash before it but leaves backslashes alone, so a backslash in the input cancels the escape',
    );
  }
  if (
    sought === '&amp;' &&
    put === '&' &&
    replacesToo((text, other) => /^&(lt|gt|quot);$/.test(text) && other.end > call.end)
  ) {
    return found('decodes it before the other entities, so &amp;lt; is decoded twice and becomes <');
  }
  return undefined;
}

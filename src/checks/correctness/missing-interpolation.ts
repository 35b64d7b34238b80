import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isLocal, lookUp } from '../../semantic/bindings.ts';
import { isCall } from '../../semantic/expressions.ts';
import { isStatement } from '../../semantic/statements.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { codeOf, matchAt, replacing, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

interface Interpolation {
  /** A literal that interpolates nothing. */
  plain: RegExp;
  /** A placeholder, with the variable that it starts with. */
  placeholder: RegExp;
  /** The literal in its interpolating form. */
  mend(literal: string): string;
}

const INTERPOLATIONS: Partial<Record<Traits['family'], Interpolation>> = {
  javascript: { plain: /^["'][^`]*$/, placeholder: /\$\{(\w+)[^{}]*\}/g, mend: (text) => `\`${text.slice(1, -1)}\`` },
  python: { plain: /^["']/, placeholder: /(?<![{$%\\/])\{([a-z_]\w*)(?:[.[!][^{}]*)?\}/g, mend: (text) => `f${text}` },
  csharp: { plain: /^"/, placeholder: /(?<![{/])\{([a-z_]\w*)(?:\.[^{}]*)?\}/g, mend: (text) => `$${text}` },
  ruby: { plain: /^'[^"\\]*'$/, placeholder: /#\{(\w+)[^{}]*\}/g, mend: (text) => `"${text.slice(1, -1)}"` },
};
/** Calls that show their text as it is. Any other may fill the placeholders itself. */
const SHOWS_TEXT =
  /(Error|Exception)$|^(print|puts|raise|abort|warn|warning|error|info|debug|exception|log|WriteLine|alert)$/;

function uninterpolated(literal: Node): Match[] {
  const interpolation = INTERPOLATIONS[traitsOf(literal).family];
  if (!interpolation || !literal.value?.includes('{') || isStatement(literal)) return [];
  const user = enclosing(literal, 'call', 'throw', 'return', 'assign', 'annotation', 'block');
  const isShown =
    user?.kind === 'throw' ||
    (isCall(user, SHOWS_TEXT) &&
      literal.role !== 'object' &&
      literal.parent?.kind !== 'pair' &&
      user?.children.every((each) => each.start <= literal.start));
  // `${name}` means nothing else to most code, but `{name}` is often filled in later.
  const needsDisplay = traitsOf(literal).family !== 'javascript' && !/^f["']|["']\s+f["']/.test(codeOf(literal));
  if (
    needsDisplay
      ? !isShown
      : /replace|split|include|index|template|format|compile/i.test(codeOf(user ?? literal).slice(0, 300))
  )
    return [];
  const code = codeOf(literal);
  const parts =
    literal.syntax === 'concatenated_string'
      ? [...code.matchAll(/\w*("[^"\n]*"|'[^'\n]*')/g)]
      : [...code.matchAll(/^[^]+/g)];
  return parts.flatMap(({ 0: text, index }) => {
    const found = interpolation.plain.test(text) ? [...text.matchAll(interpolation.placeholder)] : [];
    const isVariable = ([, name = '']: RegExpExecArray): boolean =>
      /^(self|this)$/.test(name) || isLocal(lookUp(name, literal));
    if (
      !found[0] ||
      !found.every(isVariable) ||
      literal.role === 'object' ||
      (literal.parent?.kind === 'pair' && literal.parent.parent?.kind === 'element')
    )
      return [];
    const line = literal.line + code.slice(0, index).split('\n').length - 1;
    const endLine = line + text.split('\n').length - 1;
    const place = { ...literal, start: literal.start + index, end: literal.start + index + text.length, line, endLine };
    return matchAt(place, { placeholder: found[0][0] }, { fix: replacing(place, interpolation.mend(text)) });
  });
}

export const missingInterpolation = sourceTool(
  'missing-interpolation',
  'A plain string holds a placeholder for one of the variables around it.',
  (_, code) => code.all('string').flatMap(uninterpolated),
);

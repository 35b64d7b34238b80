import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isLocal, lookUp } from '../../semantic/bindings.ts';
import { isCall } from '../../semantic/expressions.ts';
import { isStatement } from '../../semantic/statements.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { codeOf, isScript, matchAt, pieceOf, quote, replacing, sourceTool } from '../match.ts';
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
/** Calls that may look for a placeholder or fill it. */
const FILLS_TEXT = /replace|split|include|index|template|format|compile/i;

/** Nothing is likely to fill its placeholders later. */
function isFinalText(literal: Node): boolean {
  const user = enclosing(literal, 'call', 'throw', 'return', 'assign', 'annotation', 'block');
  if (!user || literal.role === 'object' || literal.parent?.parent?.kind === 'element') return false;
  // `${name}` seldom means anything else, and nor does `{name}` next to a part that is interpolated.
  if (isScript(literal) || literal.children.length > 0) return !FILLS_TEXT.test(quote(user, 300));
  const isLast = user.children.every(({ start }) => start <= literal.start) && literal.parent?.kind !== 'pair';
  return user.kind === 'throw' || (isCall(user, SHOWS_TEXT) && isLast);
}

/** Python joins literals that stand side by side, and each has its own prefix. */
function partsOf(literal: Node): Node[] {
  if (literal.syntax !== 'concatenated_string') return [literal];
  const parts = [...codeOf(literal).matchAll(/\w*("(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*')/g)];
  return parts.map(({ 0: text, index }) => pieceOf(literal, index, text.length));
}

function uninterpolated(literal: Node): Match[] {
  const interpolation = INTERPOLATIONS[traitsOf(literal).family];
  if (!interpolation || !literal.value?.includes('{') || isStatement(literal) || !isFinalText(literal)) return [];
  const isVariable = ([, name = '']: RegExpExecArray): boolean =>
    /^(self|this)$/.test(name) || isLocal(lookUp(name, literal));
  return partsOf(literal).flatMap((part) => {
    const text = codeOf(part);
    const found = interpolation.plain.test(text) ? [...text.matchAll(interpolation.placeholder)] : [];
    if (!found[0] || !found.every(isVariable)) return [];
    return matchAt(part, { placeholder: found[0][0] }, { fix: replacing(part, interpolation.mend(text)) });
  });
}

export const missingInterpolation = sourceTool(
  'missing-interpolation',
  'A plain string holds a placeholder for one of the variables around it.',
  (_, code) => code.all('string').flatMap(uninterpolated),
);

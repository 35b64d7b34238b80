import type { Module } from '../../project/index.ts';
import { wordPattern } from '../../project/search.ts';
import { hasWrittenLine } from '../project/change.ts';
import { type TemplateElement, lineOf, templateExpressionsOf } from '../project/vue-template.ts';
import type { Match } from '../tool.ts';
import { OF_EMPTY_VALUES } from './uses.ts';

/** `a.b ? a.b.c : d`, `a.b && a.b.c` and `a.b?.c`. */
const TEST = /(?<![\w$.!])([\w$]+(?:\.\w+)*)(?:(?<=\.\w+)\?\.|\s*(?:\?|&&)\s*\1\.)/g;

/** How many elements around an expression, or before a `v-else`, are read. */
const MOST_ELEMENTS = 40;

function follow(element: TemplateElement | undefined, link: 'parent' | 'alternativeTo'): TemplateElement[] {
  const elements: TemplateElement[] = [];
  for (let each = element; each && elements.length < MOST_ELEMENTS; each = each[link]) elements.push(each);
  return elements;
}

/** A template tests a value in one attribute, and uses it with no test on the same element or inside it. */
export function untestedInTemplate(module: Module): Match[] {
  return templateExpressionsOf(module).flatMap((expression): Match[] => {
    // A handler runs later, on an element that the user has chosen.
    if (/^(@|v-on)/.test(expression.attribute) || !expression.code.includes('.')) return [];
    const elements = follow(expression.element, 'parent');
    const around = elements.flatMap(({ expressions }) => expressions);
    const conditions = elements
      .flatMap((element) => follow(element, 'alternativeTo'))
      .flatMap(({ expressions }) => expressions)
      .filter((other) => other !== expression && /^v-(if|else-if|for)/.test(other.attribute));
    for (const other of around.filter((each) => each !== expression)) {
      for (const { 1: value = '', index } of other.code.matchAll(TEST)) {
        const { source } = wordPattern(value);
        const use = new RegExp(`(?<![.$])${source}\\.(\\w+)`).exec(expression.code);
        const line = use && lineOf(module, expression, use.index);
        if (!use || !line || !hasWrittenLine(module, line) || OF_EMPTY_VALUES.test(use[1] ?? '')) continue;
        const isGuarded = /[?&|]/.test(expression.code.slice(0, use.index));
        if (isGuarded || conditions.some(({ code }) => wordPattern(value).test(code))) continue;
        const reason = `\`${value}\` is null or undefined, a case that line ${lineOf(module, other, index)} allows for`;
        return [{ line, captures: { value, use: use[0], operation: `\`${use[0]}\``, reason }, certainty: 'likely' }];
      }
    }
    return [];
  });
}

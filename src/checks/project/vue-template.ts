import { memo } from '../../core/memo.ts';
import { blank } from '../../languages/definition.ts';
import type { Module } from '../../project/index.ts';
import { lineAt } from '../../syntax/source.ts';

/** An expression in the template of a Vue component. The program model has only the script. */
export interface TemplateExpression {
  /** Such as `v-if` or `:title`. Empty for `{{ … }}`. */
  attribute: string;
  /** With its strings blanked out. */
  code: string;
  start: number;
  element: TemplateElement;
}

export interface TemplateElement {
  parent: TemplateElement | undefined;
  expressions: TemplateExpression[];
  /** Of a `v-else` or `v-else-if`: the element before it, whose condition failed. */
  alternativeTo: TemplateElement | undefined;
  /** It has `v-pre`, or lies in an element that has, and is shown as it is written. */
  isVerbatim: boolean;
}

const TOKEN = /<!--[^]*?(?:-->|$)|\{\{([^{}]{0,2000})\}\}|<(\/?)([\w.-]+)((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;
const DIRECTIVE = /(?<=\s)((?:[:@#]|v-|slot-scope)[^\s="']*)="([^"]*)"/g;
/** A longer template is not read, since each expression is compared with those around it. */
const LONGEST = 100_000;
const VOID = /^(area|br|col|hr|img|input|source|track|wbr)$/;

function withoutStrings(code: string): string {
  return code.replace(/'(?:\\.|[^'\\])*'|"[^"]*"|`[^`]*`|\/\*[^]*?\*\/|\/\/.*/g, blank);
}

export const templateExpressionsOf = memo(({ path, source: { text } }: Module): TemplateExpression[] => {
  const [first, last] = [text.search(/^<template>/m), text.lastIndexOf('\n</template>')];
  const all: TemplateExpression[] = [];
  let open: TemplateElement | undefined;
  const lastIn = new Map<TemplateElement | undefined, TemplateElement>();
  const template =
    path.endsWith('.vue') && first >= 0 && last - first < LONGEST ? text.slice(first, Math.max(first, last)) : '';
  for (const { 0: token, 1: printed, 2: closes, 3: tag, 4: attributes = '', index } of template.matchAll(TOKEN)) {
    if (closes) open = open?.parent;
    if (closes || (!tag && !printed)) continue;
    const alternativeTo = /\sv-else/.test(attributes) ? lastIn.get(open) : undefined;
    const isVerbatim = !!open?.isVerbatim || /\sv-pre\b/.test(attributes);
    const element: TemplateElement = { parent: open, expressions: [], alternativeTo, isVerbatim };
    lastIn.set(open, element);
    const add = (attribute: string, code: string, offset: number): void =>
      void element.expressions.push({ attribute, code: withoutStrings(code), start: first + index + offset, element });
    if (printed) add('', printed, 2);
    for (const { 1: name = '', 2: code = '', index: at } of tag ? token.matchAll(DIRECTIVE) : [])
      add(name, code, at + name.length + 2);
    if (!isVerbatim) all.push(...element.expressions);
    if (tag && !VOID.test(tag) && !attributes.endsWith('/')) open = element;
  }
  return all;
});

export function lineOf(module: Module, { start }: TemplateExpression, offset: number): number {
  return lineAt(module.source, start + offset);
}

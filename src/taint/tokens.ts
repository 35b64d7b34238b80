import { type Hazard, type Mask, maskOf } from './vocabulary.ts';

export const HTML_TAG =
  /<\/?(a|b|i|p|br|div|span|img|li|ul|t[dhr]|h[1-6]|input|option|select|button|form|label|script|style|iframe|html|body|title|meta|table|strong|em|pre|code|textarea|svg|video)(\s|\/?>|$)/i;

/** Code that looks for one of these in a value, or takes it out, is defending against that hazard. */
const TELLTALES: [RegExp, Hazard[]][] = [
  [/\.\.|\\\.\\\.|\\\.\{2/, ['path', 'upload']],
  [/<|&lt|script/i, ['html']],
  [/[;`]|\\\||\\\$|^[|&$]$|\[[^\]]*[|&$]/, ['shell', 'program']],
  [/^(\^|\\)*-$|^\^?--/, ['option']],
  [/'/, ['sql', 'shell']],
  [/__proto__|prototype|constructor|^__$/, ['key', 'reflection']],
  [/^\^?(\\?\/){2}|\/\\/, ['redirect']],
  [/^\^?https?\W+\w.*\//, ['url', 'redirect']],
];

export function hazardsMentioned(text: string): Mask {
  const start = text.slice(0, 200);
  return maskOf(...TELLTALES.flatMap(([telltale, hazards]) => (telltale.test(start) ? hazards : [])));
}

/** Replacing all the characters of any one group disarms the hazard. */
const NEEDED: [Hazard[], string[]][] = [
  [['html'], ['<']],
  [
    ['shell', 'program'],
    [';$`', "'"],
  ],
  [['sql', 'query'], ["'"]],
  [
    ['path', 'upload'],
    ['/', '.'],
  ],
  [['code'], ['\\"', "\\'", '(']],
  [['regex'], ['*+']],
  [['url', 'redirect'], ['/.']],
];

export function hazardsDisarmed(replaces: (character: string) => boolean): Mask {
  return maskOf(
    ...NEEDED.flatMap(([hazards, groups]) => (groups.some((group) => [...group].every(replaces)) ? hazards : [])),
  );
}

const ONE_CHARACTER = /\[(\^?)((?:\\.|[^\]\\])*)\]|\\(W)|\\?(.)/y;

/** Which characters a regular expression takes wherever they stand. Only alternatives of one character each count. */
export function characterTest(pattern: string): (character: string) => boolean {
  const alternatives =
    pattern
      .slice(0, 200)
      .replace(/^\((\?:)?(.*)\)[+*]?$/, '$2')
      .match(/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^|\\[])+/g) ?? [];
  return (character) =>
    alternatives.some((alternative) => {
      ONE_CHARACTER.lastIndex = 0;
      const [whole = '', negated, listed, nonWord, single] = ONE_CHARACTER.exec(alternative) ?? [];
      // Taking out `..` does as much as taking out every dot.
      if (!/^([+*]|\{2,?\}|\\\.)?$/.test(alternative.slice(whole.length))) return false;
      if (listed === undefined) return !!nonWord || single === character;
      const isListed =
        character === '\\' ? listed.includes('\\\\') : listed.includes(character) || listed.includes('\\W');
      return isListed !== !!negated;
    });
}

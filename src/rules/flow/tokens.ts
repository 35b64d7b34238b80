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
  [['shell', 'program'], [';$`', "'"]],
  [['sql', 'query'], ["'"]],
  [['path', 'upload'], ['/', '.']],
  [['code'], ['\\"', "\\'", '(']],
  [['regex'], ['*+']],
  [['url', 'redirect'], ['/.']],
];

export function hazardsDisarmed(replaces: (character: string) => boolean): Mask {
  return maskOf(...NEEDED.flatMap(([hazards, groups]) => (groups.some((group) => [...group].every(replaces)) ? hazards : [])));
}

/** Whether a regular expression takes in this character, judged by the characters and classes that it lists. */
export function characterTest(pattern: string): (character: string) => boolean {
  const start = pattern.slice(0, 200);
  const allowed = /\[\^(.*?[^\\])\]/.exec(start)?.[1];
  if (allowed !== undefined && !/<.*\[\^/.test(start)) return (character) => !allowed.includes(character) || character === '\\';
  if (start.includes('\\W')) return () => true;
  const inClasses = start.match(/\[.*?[^\\]\]/g)?.join('') ?? '';
  return (character) =>
    /[.*+$(]/.test(character) ? inClasses.includes(character) || start.includes(`\\${character}`) : start.includes(character);
}

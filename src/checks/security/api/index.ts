import type { Tool } from '../../tool.ts';
import { cookieFlag } from './cookies.ts';
import { oldDefault } from './old-defaults.ts';
import { weakHash } from './weak-hash.ts';
import { weakRandom } from './weak-random.ts';
import { openXmlParser } from './xml-parsers.ts';

export const apiTools: Tool[] = [weakHash, weakRandom, cookieFlag, openXmlParser, oldDefault];

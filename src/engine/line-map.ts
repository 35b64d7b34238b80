export { LineMap } from '../change/lines.ts';

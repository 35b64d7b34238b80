import { cTool } from '../match.ts';
import { misusesOf } from './freed.ts';

export const doubleFree = cTool('double-free', 'Memory is freed twice.', (_, code) =>
  misusesOf(code).flatMap(({ twice, match }) => (twice ? match : [])),
);

import { cTool } from '../match.ts';
import { misusesOf } from './freed.ts';

export const useAfterFree = cTool('use-after-free', 'Memory is used after it is freed.', (_, code) =>
  misusesOf(code).flatMap(({ twice, match }) => (twice ? [] : match)),
);

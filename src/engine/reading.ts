export { isBlocking } from './file-policy.ts';

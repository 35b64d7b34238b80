export { nullDereference } from '../null/null-dereference.ts';

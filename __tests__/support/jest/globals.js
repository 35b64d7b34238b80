// Stands for `@jest/globals`, which only Jest's sandbox can load.
export { jestExpect as expect } from '@jest/expect';
export { afterAll, afterEach, beforeAll, beforeEach, describe, test } from 'jest-circus';

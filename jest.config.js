import { availableParallelism } from 'node:os';

export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  globalSetup: '<rootDir>/__tests__/support/jest/bundle-first.js',
  testRunner: '<rootDir>/__tests__/support/jest/run-file.js',
  transform: {},
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/editors'],
  testTimeout: 120_000,
  // Tests wait for servers and child processes, so one worker more than there are cores keeps them busy.
  maxWorkers: Math.min(availableParallelism() + 1, 8),
  workerIdleMemoryLimit: '1GB',
};

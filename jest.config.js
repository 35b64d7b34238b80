export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', experimental: { keepImportAttributes: true } } }] },
  globalSetup: '<rootDir>/__tests__/support/bundle-first.js',
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/editors'],
  testTimeout: 120_000,
  workerIdleMemoryLimit: '1GB',
};

import { register } from 'node:module';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { createEmptyTestResult } from '@jest/test-result';
import { getState, resetState, run } from 'jest-circus';
import { formatResultsErrors } from 'jest-message-util';

register('./loader.js', import.meta.url);
process.setSourceMapsEnabled(true);

let filesRun = 0;

/**
 * Runs a test file in the worker itself. Jest's sandbox would load and compile the source and the grammars again for
 * each file, which takes longer than most files' tests. So there are no module mocks, and src/ keeps its state.
 */
export default async function runFile(globalConfig, config, _environment, _runtime, path) {
  resetState();
  const { testTimeout, testNamePattern } = globalConfig;
  Object.assign(getState(), { testTimeout, testNamePattern: testNamePattern && new RegExp(testNamePattern, 'i') });
  // Jest's own formatter knows only the sandbox's source maps.
  Error.prepareStackTrace = undefined;

  const env = { ...process.env };
  const uncaught = [];
  const keep = (error) => uncaught.push(error?.stack ?? String(error));
  process.on('uncaughtException', keep).on('unhandledRejection', keep);
  try {
    await import(`${pathToFileURL(path)}?copy=${++filesRun}`);
    const { testResults, unhandledErrors } = await run();
    const tests = testResults.map(resultOf);
    const errors = tests.length > 0 ? [...unhandledErrors, ...uncaught] : ['This file has no test.'];
    if (errors.length > 0) tests.push(resultOf({ testPath: ['', 'Outside any test'], status: 'done', errors }));
    const count = (wanted) => tests.filter(({ status }) => status === wanted).length;
    return {
      ...createEmptyTestResult(),
      testResults: tests,
      numPassingTests: count('passed'),
      numFailingTests: count('failed'),
      numPendingTests: count('pending'),
      failureMessage: formatResultsErrors(tests, config, globalConfig, path),
    };
  } finally {
    process.off('uncaughtException', keep).off('unhandledRejection', keep);
    for (const name of Object.keys(process.env)) if (!(name in env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, env);
  }
}

function resultOf({ testPath: [, ...titles], status, errors, errorsDetailed = [], duration }) {
  return {
    ancestorTitles: titles.slice(0, -1),
    title: titles.at(-1),
    fullName: titles.join(' '),
    status: errors.length > 0 ? 'failed' : status === 'done' ? 'passed' : 'pending',
    failureMessages: errors,
    // A worker sends its results as JSON, and an error's own fields may hold a cycle.
    failureDetails: errorsDetailed.map(({ message, stack }) => ({ message, stack })),
    duration,
  };
}

/** Rules of the tests' own, so that these tests do not move with the built-in ones. */
export const POLICY = {
  '.review-rules.yaml': `version: 1
rules:
  - id: team/unsafe
    description: Nothing calls unsafe
    severity: critical
    triggers: [{ pattern: 'unsafe\\(\\s*(\\w+)\\s*\\)' }]
    message: $1 is passed to unsafe
    suggestion: Call safe instead.
    wrong_if: $1 is a constant
    fix: safe($1)
  - id: team/shout
    description: Nothing shouts
    severity: high
    paths: ['*.txt']
    triggers: [{ pattern: 'SHOUT (.*)' }]
    message: It shouts $1
`,
};

/** A function with one finding, or none. */
export const faulty = (name: string) => `function use_${name}(${name}) {\n  return unsafe(${name});\n}\n`;
export const sound = (name: string) => faulty(name).replace('unsafe', 'safe');

export const INJECTION = `const { exec } = require('node:child_process');

module.exports = (app) => {
  app.get('/export', (req, res) => {
    exec('tar czf out.tgz ' + req.query.name, () => res.end());
  });
};
`;
export const NO_INJECTION = INJECTION.replace("'tar czf out.tgz ' + req.query.name", "'tar czf out.tgz reports'");

/** Both versions of the export give the model something to answer. */
export const ASKING_POLICY = {
  '.review-rules.yaml': `version: 1
rules:
  - id: team/archive
    description: Archives go to a temporary folder
    severity: medium
    paths: ['src/**']
    triggers: [{ pattern: 'tar czf' }]
    ask: Is this archive written outside a temporary folder?
`,
};

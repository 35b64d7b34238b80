import * as v from 'valibot';
import { roleOf } from '../change/role.ts';
import { baseNameOf, folderOf } from '../change/tree.ts';
import { memo } from '../core/memo.ts';
import { moduleOf } from '../project/index.ts';
import { type Secret, digestOf, findSecrets, isGuessable } from '../secrets/find.ts';
import { type Source, lineAt } from '../syntax/source.ts';
import type { Match, SourceTool } from './tool.ts';

const Arguments = v.strictObject({ kind: v.optional(v.picklist(['token', 'private-key', 'password'])) });

export interface SecretMatch extends Match {
  span: { start: number; end: number };
  /** A secret is known by its value, wherever it stands. */
  secret: { digest: string; guessable: boolean };
}

export const secretsIn = memo((source: Source): Secret[] => findSecrets(source.text));

/** Typed by hand: it counts upwards, repeats itself or says what it is. */
function looksMadeUp(token: string): boolean {
  const end = token.slice(-24).toLowerCase();
  const steps = [...end].filter((_, at) => [0, 1].includes(end.charCodeAt(at) - end.charCodeAt(at - 1)));
  return steps.length * 2 >= end.length || /test|TEST|[Mm]ock|MOCK|[Ii]nvalid|[Ss]ecret|SECRET(?!-KEY)/.test(token);
}

const TRIAL_WORD =
  /(^|[/._-])(tests?|testing|e2e|dev|devcontainer|development|mocks?|dummy|fake|seeds?|localhost|snakeoil)[/._-]|[/._-](demo|sample|example)s?\/./i;

const CI_SETTINGS = /(settings|config|application|env|environments)[/._-]ci[/._-]/i;

/** It stands among the source, in a place that is named for trials, such as `docker/dev/` or `.env.test`. */
function isForTrials({ path, text }: Source): boolean {
  const place = `${path.replace(/\/(java|kotlin)\/.*/, '')}/`;
  return (TRIAL_WORD.test(place) || CI_SETTINGS.test(place)) && roleOf(path, text) === 'source';
}

/** The most characters of a `<pre>` block in a help page. */
const MOST_SHOWN = 2000;
const COMMENT = /^\s*(#|\/\/|\/?\*|--|<!--)/;
const CALLED_AN_EXAMPLE = /\b(example:|e\.g\.|nosec\b)/i;
const CALLED_FAKE = /\b(not (a )?real|fake|made[ -]up|dummy|randomly generated)\b/i;
/** A setting about passwords, and the words that stand in a password's place in an address with a token. */
const NO_PASSWORD = /^value of (change|reset|forgot|verify)_?pass|: x-(access-token|oauth-basic)$/i;
/** Every visitor's browser is given the key in this address. */
const MAP_SCRIPT = /\/maps\/(api\/js|embed\/)/;

/** A connection string for this machine, or for a container beside it. */
const LOCAL_DATABASE = /\b(server|host|data source)=(\.|127\.0\.0\.1|\(local\w*\)|[a-z][\w-]*)[,:;\\]/i;

function linesAround({ start }: Secret, source: Source): { above: string; line: string } {
  const at = lineAt(source, start);
  return { above: source.lines[at - 2] ?? '', line: source.lines[at - 1] ?? '' };
}

/** It is under the `development:` or `test:` key of a file with settings for each environment. */
function isInTrialSection({ start }: Secret, source: Source): boolean {
  if (source.language !== 'yaml') return false;
  const section = source.lines.slice(0, lineAt(source, start)).findLast((line) => /^\w/.test(line));
  return /^(development|test):/.test(section ?? '');
}

/** It is in the settings that all environments share, and those of production assign the same name. */
function isReplacedInProduction({ name }: Secret, source: Source): boolean {
  if (!/^(base|common|defaults?|shared)\./.test(baseNameOf(source.path))) return false;
  const tree = moduleOf(source)?.project.tree;
  const assigned = new RegExp(`^\\s*${/\w*$/.exec(name)?.[0]} *[=:]`, 'm');
  return !!tree
    ?.filesIn(folderOf(source.path))
    .some((path) => /^prod(uction)?\./.test(baseNameOf(path)) && assigned.test(tree.read(path) ?? ''));
}

function isSamplePassword(secret: Secret, source: Source): boolean {
  const { line } = linesAround(secret, source);
  const before = source.text.slice(Math.max(0, secret.start - MOST_SHOWN), secret.start);
  const isInHelp = COMMENT.test(line) || before.lastIndexOf('<pre') > before.lastIndexOf('</pre');
  return (
    isInHelp ||
    isForTrials(source) ||
    isInTrialSection(secret, source) ||
    isReplacedInProduction(secret, source) ||
    MAP_SCRIPT.test(line) ||
    LOCAL_DATABASE.test(line) ||
    CALLED_AN_EXAMPLE.test(line) ||
    NO_PASSWORD.test(`${secret.name}: ${secret.value}`)
  );
}

function isSampleToken(secret: Secret, source: Source): boolean {
  const { above, line } = linesAround(secret, source);
  const isFake = looksMadeUp(secret.value) || CALLED_FAKE.test(COMMENT.test(above) ? `${above} ${line}` : line);
  return isFake && roleOf(source.path, source.text) !== 'source';
}

function isExample(secret: Secret, source: Source): boolean {
  return secret.kind === 'password'
    ? isSamplePassword(secret, source)
    : secret.kind === 'token' && isSampleToken(secret, source);
}

export const secrets: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'secrets',
  description: "Credentials written out: a provider's `token`, a `private-key` or a `password`. Captures `$name`.",
  args: Arguments,
  find(source, { kind }) {
    return secretsIn(source)
      .filter((secret) => secret.kind && (!kind || secret.kind === kind) && !isExample(secret, source))
      .map((secret): SecretMatch => ({
        line: lineAt(source, secret.start),
        span: { start: secret.start, end: secret.end },
        captures: { name: secret.name },
        cause: digestOf(secret),
        ...(secret.kind === 'private-key' && isForTrials(source) && { certainty: 'likely' }),
        secret: { digest: digestOf(secret), guessable: isGuessable(secret) },
      }));
  },
};

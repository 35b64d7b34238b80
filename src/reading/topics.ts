import type { Finding } from '../core/finding.ts';
import { type Slice, textsOf } from './slices.ts';

/** One thing that a slice can do, which has a question of its own in prompts/. */
export interface Topic {
  name: string;
  /** How often such a change is a fault, on a scale of 10. */
  risk: number;
  cwe: string[];
  suggestion: string;
  /** Picks the line to report. */
  sign: RegExp;
  applies(removed: string, added: string, sign: RegExp): boolean;
}

const count = (text: string, sign: RegExp): number => text.match(new RegExp(sign, `g${sign.flags}`))?.length ?? 0;
const lost: Topic['applies'] = (removed, added, sign) => count(removed, sign) > count(added, sign);
const gained: Topic['applies'] = (removed, added, sign) => count(added, sign) > count(removed, sign);

const BOUND = / [<>]=? |[-+] ?1\b|\.\.[.=]?/;
const BRANCH = /\b(if|elif|elsif|unless|while|return|break|continue|when|case)\b|&&|\|\||\b(and|or)\b/;
const LOOP = /\b(for|foreach|while)\b|\.(forEach|each|map)\b/;

/** Riskiest first. */
export const TOPICS: Topic[] = [
  {
    name: 'cleanup',
    suggestion: 'Release it on every path, as the old code did.',
    risk: 9,
    cwe: ['CWE-404'],
    sign: /(close|free|release|dispose|unlock|cancel|destroy|clear(Timeout|Interval))\w*\(|\b(defer|finally|using|delete)\b/i,
    applies: lost,
  },
  {
    name: 'null-check',
    suggestion: 'Keep the check, or make sure that the value is always there.',
    risk: 8,
    cwe: ['CWE-476'],
    sign: /[!=]= ?(null|nil|undefined|NULL|nullptr)\b|\bis (not )?None\b|[?&]\.|\?\?|\?:|\.nil\?|\bisset\(|if \(?(!|not )?[\w.>$-]+(\)|:| &&| and )/,
    applies: lost,
  },
  {
    name: 'concurrency',
    suggestion: 'Keep the wait or the lock.',
    risk: 8,
    cwe: ['CWE-362'],
    sign: /\b(await|synchroni[sz]ed?|volatile|atomic|mutex)|\b[rw]?lock\b/i,
    applies: lost,
  },
  {
    name: 'error-handling',
    suggestion: 'Handle the error, or pass it on.',
    risk: 7,
    cwe: ['CWE-755'],
    sign: /\b(catch|except|rescue|throw|raise|err)\b|\w(Error|Exception)\b/,
    applies: lost,
  },
  {
    name: 'injection',
    suggestion: 'Pass outside data as a parameter, or check it first.',
    risk: 7,
    cwe: ['CWE-74'],
    sign: /\b(exec\w*|system|popen|eval|query|raw|redirect|sendFile)\(.*(\+|\$\{|%|\bf["']|format|#\{)|innerHTML|shell=True/,
    applies: gained,
  },
  {
    name: 'boundary',
    suggestion: 'Try the first and the last value.',
    risk: 6,
    cwe: ['CWE-193'],
    sign: BOUND,
    applies: (removed, added, sign) =>
      removed !== '' &&
      added !== '' &&
      `${removed.match(new RegExp(sign, 'g'))}` !== `${added.match(new RegExp(sign, 'g'))}`,
  },
  {
    name: 'condition',
    suggestion: 'Keep the check, or make sure that its case cannot arise.',
    risk: 6,
    cwe: ['CWE-754'],
    sign: BRANCH,
    applies: lost,
  },
  {
    name: 'slow-loop',
    suggestion: 'Do the work once, outside the loop.',
    risk: 4,
    cwe: ['CWE-1050'],
    sign: /\b(query|execute|fetch|find(One|ById)|compile|requests\.\w+|objects\.\w+)\(/,
    applies: (removed, added, sign) => gained(removed, added, sign) && LOOP.test(added),
  },
  {
    name: 'changed-logic',
    suggestion: 'Add a test for this case.',
    risk: 3,
    cwe: [],
    sign: BRANCH,
    applies: (removed) => removed !== '',
  },
  { name: 'new-logic', suggestion: 'Add a test for this case.', risk: 2, cwe: [], sign: BRANCH, applies: () => true },
];

/** What the slice does, riskiest first. The general topics stand in only where no narrow one applies. */
export function topicsOf({ lines }: Pick<Slice, 'lines'>): [Topic, ...Topic[]] {
  const [removed, added] = [textsOf(lines, 'removed').join('\n'), textsOf(lines, 'added').join('\n')];
  const [first, ...others] = TOPICS.filter((topic) => topic.applies(removed, added, topic.sign));
  return [first as Topic, ...others.filter((topic) => topic.cwe.length > 0)];
}

export function ruleIdOf({ name }: Topic): string {
  return `model/${name}`;
}

/** Whether the model found it unprompted by any rule. */
export function isOwn({ rule_id }: Finding): boolean {
  return TOPICS.some((topic) => ruleIdOf(topic) === rule_id);
}

/** How a report describes the model's own kinds of finding. */
export const MODEL_RULES = TOPICS.map((topic) => ({
  id: ruleIdOf(topic),
  description: `The model suspects a fault (${topic.name.replace('-', ' ')})`,
  cwe: topic.cwe,
}));

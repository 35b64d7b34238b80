import type { Certainty } from '../core/certainty.ts';
import { HTML_TAG } from './tokens.ts';
import { GAP, HOLE, type Taint } from './value.ts';
import type { Hazard } from './vocabulary.ts';

/** Outside data as it arrives at a sink. */
export interface Arrival {
  taint: Taint;
  /** The text before it, or nothing where it arrives whole. */
  lead: string;
  /** All the text that the sink is known to receive. */
  text: string;
  /** The parameter's or the property's name. */
  name: string;
  /** The last word of the function or property that takes it. */
  sink: string;
  guess: boolean;
  /** The file is part of a web server, so its parameters probably come from requests. */
  servesRequests: boolean;
  /** Somewhere in the file, the data is checked for this hazard. */
  checkedLater: boolean;
}

/** What makes outside data dangerous at one kind of sink. */
interface Danger {
  /** Whether data in this position can do harm at all. */
  harms?(arrival: Arrival): boolean;
  /** A caller's parameter is often meant to arrive. This says when that looks like an accident. */
  fromParameter?(arrival: Arrival): Certainty | undefined;
  /** Even a value that only depends on a parameter is too much here. */
  runsAnything?: boolean;
  /** The sink's arguments form one list. */
  takesList?: boolean;
}

const SQL =
  /\bselect\b[^]*\bfrom\b|\binsert\s+(ignore\s+)?into\b|\bupdate\b[^]*\bset\b|\bdelete\s+from\b|\b(drop|alter|truncate)\s+table\b|\border\s+by\b|\bwhere\s+[\w.`"]+\s*(=|<|>|like\b|in\b)/i;
const SQL_VALUE =
  /(\b\w+[`"\]]?\s*([=<>]|\blike|\bin\s*\()\s*\\?["']?%?|\bvalues\s*\([^)]*|\\?'%?|\b(from|into|update|table)\s+\\?["`]|\border\s+by\s+)$/i;
const SQL_CLAUSE = /\b(AND|OR|WHERE|SET) +[\w.`]+ *([=<>]|LIKE|IN)[ ('"%]*$|\bLIMIT $/;
// These three read an argument list as `listed` spells it.
const SHELL_SCRIPT = /(^|[\t/])((ba|z|da)?sh|cmd(\.exe)?|powershell(\.exe)?|pwsh)\t(-\w*c|\/c|-command)\t[^\t]*$/i;
const TAKES_OPTIONS = /(^|[\t /])(clone|ls-remote|fetch|pull|push|checkout|archive)[\t ]/;
const NO_OPTION = /\t--(end-of-options)?\t|\t(-[bom]|--(branch|depth|origin))\t$/;
const MEANT_AS_COMMAND = /^\$?(cmd|command\w*|script|bin\w*|exe\w*|program|args?v?|flags)$/i;

const IN_ATTRIBUTE = /<\w[^>]*=\s*\\?["']?[^"'<>]*$/;
const PRESENTATION = /class|cls|id$|width|height|style|size|colou?r|prefix|index|icon|theme|template|count|^[ixy]$/i;

const PROSE = /(title|label|name|message|msg|caption|description|placeholder|query|term|text|value)$/i;
const SELECTS = /^(\$|jQuery)$/;
const SENDS = /^(\$|jQuery|send|end|write|echo|die|exit|print\w*|body|\w*response)$/i;
const NAMES_A_FILE =
  /^\$?(file_?name|name|path_?name|(rel\w*|sub|file|url|request|resource)_?path|path|file|key|uri|url)$/i;

const hasMarkup = ({ text, lead }: Arrival): boolean => HTML_TAG.test(text) || HTML_TAG.test(lead);
/** With a tab, and nothing else, between the items of a list. */
const listed = (text: string): string => text.replaceAll('\t', ' ').replaceAll(GAP, '\t');
const hasText = (text: string): boolean => /[^\0\s]/.test(listed(text));

const asFileName = ({ name, servesRequests }: Arrival): Certainty | undefined =>
  servesRequests && NAMES_A_FILE.test(name) ? 'likely' : undefined;
/** Nothing before the data settles which host the address names. */
const choosesHost = ({ lead }: Arrival): boolean => /^(\/?|[a-z\0]+:\/\/[^/?#]*)$/i.test(lead);

export const DANGERS: Record<Hazard, Danger> = {
  shell: {
    harms: (at) => !at.lead.includes(GAP) || SHELL_SCRIPT.test(listed(at.lead)),
    runsAnything: true,
    fromParameter: ({ taint, lead, text, name, sink }) => {
      // These run a program without a shell, unless the call goes out of its way to ask for one.
      if (/^(run|call|check_call|check_output|Popen)$/.test(sink)) return 'likely';
      const isPart = taint.lead !== undefined && (hasText(text) || lead !== '');
      return isPart && (hasText(lead) || !MEANT_AS_COMMAND.test(name)) ? 'likely' : undefined;
    },
  },
  program: {
    takesList: true,
    harms: ({ lead, taint }) => SHELL_SCRIPT.test(listed(lead)) || (lead === '' && taint.kind !== 'parameter'),
    fromParameter: ({ lead }) => (hasText(lead.slice(lead.lastIndexOf(GAP))) ? 'likely' : undefined),
  },
  option: {
    takesList: true,
    harms: ({ lead }) => lead.endsWith(GAP) && TAKES_OPTIONS.test(listed(lead)) && !NO_OPTION.test(listed(lead)),
    fromParameter: ({ name }) => (/dir|dst|dest|path|depth|args|opt|flag|ctx/i.test(name) ? undefined : 'likely'),
  },
  sql: {
    harms: ({ guess, text, lead, sink, taint }) => {
      // The later items of a list are bound values, and a whole value for `where` is a hash of them.
      if (lead.includes(GAP) || (sink === 'where' && taint.lead === undefined)) return false;
      return !guess || SQL.test(text) || SQL.test(lead);
    },
    fromParameter: ({ lead, text }) =>
      !hasText(text) ? undefined : SQL_VALUE.test(lead) ? 'likely' : lead ? 'suspected' : undefined,
  },
  statement: {
    harms: ({ lead }) => SQL.test(lead) || SQL_CLAUSE.test(lead),
    fromParameter: ({ lead }) => (/([=<>(,]|like)\s*\\?'%?$/i.test(lead) ? 'likely' : undefined),
  },
  nosql: { harms: ({ taint }) => taint.direct && !/param|header|cookie|url/i.test(taint.origin.name ?? '') },
  code: {
    runsAnything: true,
    fromParameter: ({ name }) => (/^(block|blk|fn|func)$/.test(name) ? undefined : 'likely'),
  },
  template: { fromParameter: ({ lead, sink }) => (lead || /string/.test(sink) ? 'likely' : 'suspected') },
  reflection: { fromParameter: () => 'suspected' },
  path: { fromParameter: (at) => (at.lead.endsWith('/') ? (asFileName(at) ?? 'suspected') : undefined) },
  // The check of a joined path comes after the join.
  join: {
    harms: ({ checkedLater }) => !checkedLater,
    fromParameter: asFileName,
  },
  upload: {},
  html: {
    harms: (at) => (at.guess ? hasMarkup(at) : !SELECTS.test(at.sink) || at.lead === '' || hasMarkup(at)),
    fromParameter: (at) => {
      if (PRESENTATION.test(at.name)) return 'suspected';
      // A parameter that is appended or sent whole is as likely to be an element or an object.
      if (
        hasMarkup(at) ||
        /html|safe|markup/i.test(at.sink) ||
        (at.sink === 'send' && hasText(at.lead) && at.servesRequests)
      )
        return 'likely';
      return PROSE.test(at.name) && !SENDS.test(at.sink) ? 'likely' : undefined;
    },
  },
  markup: {
    harms: hasMarkup,
    fromParameter: ({ name, lead }) => (IN_ATTRIBUTE.test(lead) && !PRESENTATION.test(name) ? 'likely' : 'suspected'),
  },
  url: { harms: choosesHost },
  redirect: {
    harms: (at) =>
      !(at.taint.direct && /location\.href$/.test(at.taint.key)) &&
      choosesHost({ ...at, lead: at.lead.replace(/^location:\s*/i, '') }) &&
      (!at.guess || /^location:/i.test(at.text)),
  },
  deserialise: { fromParameter: () => 'suspected' },
  regex: {},
  query: {
    harms: ({ lead }) => lead !== '' && lead !== HOLE,
    fromParameter: ({ lead }) => (/=\s*['"]?$/.test(lead) ? 'likely' : undefined),
  },
  size: {},
  key: {},
  custom: { fromParameter: () => 'likely' },
};

/** How sure it is that this arrival is a fault, if it is one at all. */
export function judge(hazard: Hazard, arrival: Arrival): Certainty | undefined {
  const { harms, fromParameter, runsAnything } = DANGERS[hazard];
  const { kind, doubt } = arrival.taint;
  if (harms && !harms(arrival)) return undefined;
  if (kind === 'parameter') return doubt === 2 && !runsAnything ? undefined : fromParameter?.(arrival);
  if (doubt === 2) return 'suspected';
  const isSql = hazard === 'sql' && SQL.test(arrival.text + arrival.lead);
  return doubt === 0 && (!arrival.guess || isSql) && kind !== 'stored' && hazard !== 'join' ? 'proved' : 'likely';
}

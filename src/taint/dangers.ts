import type { Certainty } from '../core/certainty.ts';
import { isApplicationCode, isInApplication, refusesOtherHosts } from '../frameworks/application.ts';
import { HTML_TAG } from '../frameworks/characters.ts';
import * as guesses from '../frameworks/guesses.ts';
import { PARTIAL_SANITISERS, type PartialSanitiser, type SinkKind, markOf, maskOf } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { classOf, unitOf } from '../semantic/bindings.ts';
import { keyOf } from '../semantic/keys.ts';
import { child, find, functionName, receiverOf } from '../syntax/nodes.ts';
import { mattersInApplication } from './applications.ts';
import { type Arrival, SHELL_COMMAND, SQL_SCHEMA, hasMarkup, isShellArgument } from './arrival.ts';
import type { Flow } from './trace.ts';
import { GAP, HOLE } from './value.ts';

/** What makes untrusted data dangerous at one kind of sink. */
interface Danger {
  /** Whether data in this position can do harm at all. */
  harms?(arrival: Arrival): boolean;
  /** A caller's parameter is often meant to arrive. This says when that looks like an accident. */
  fromParameter?(arrival: Arrival): Certainty | undefined;
  /** Where any text that is not known to be fixed or escaped is a fault. */
  fromUnknown?(arrival: Arrival): boolean;
  /** Even a value that only depends on a parameter is too much here. */
  runsAnything?: boolean;
  /** The sink's arguments form one list. */
  takesList?: boolean;
  /** It reads what an object holds. */
  readsObjects?: boolean;
}

export const SQL =
  /\bselect\b[^]*\bfrom\b|\binsert\s+(ignore\s+)?into\b|\bupdate\b[^]*\bset\b|\bdelete\s+from\b|\b(drop|alter|truncate)\s+table\b|\border\s+by\b|\bwhere\s+[\w.`"\0]+\s*(=|<|>|like\b|in\b)|^[\w.`]+ (=|like) '|^\s*(match|merge) \(\w*[:)]/i;
const SQL_VALUE =
  /(\b\w+[`"\]]?\s*([=<>]|\blike|\bin\s*\((\0, ?)?)\s*\\?["']?%*|\bvalues\s*\([^)]*|\\?'%*|\b(from|into|update|table)\s+\\?["`]|\border\s+by\s+)$/i;
const SQL_IN_CAPITALS = /\b(SELECT\b[^<]*\bFROM|INSERT INTO|DELETE FROM|UPDATE\b[^<]*\bSET)\b/;
const SQL_CLAUSE = /\b(AND|OR|WHERE|SET) +[\w.`\0]+ *([=<>]|LIKE|IN)[ ('"%]*$|\bLIMIT $/;
const SHELL_OPTION = /^[-/]c /i;
// These three read an argument list as `listed` spells it.
const SHELL_SCRIPT =
  /(^|[\t/])((ba|z|da)?sh\t[-/]\w*c\t[^\t]*|\0\t[-/]c\t[a-z]\w* [^\t]*|(cmd|powershell|pwsh)(\.exe)?\t[-/]c(ommand)?\t[^]*)$/i;
const TAKES_OPTIONS = /(^|[\t /])(clone|ls-remote|fetch|pull|push|checkout|archive)[\t ]/;
/** These have options that write a file or run a program, but are mostly given the caller's own values. */
const MAY_TAKE_OPTIONS = /(^|\/)(git\t([^]*\t)?(diff|log|show|blame|grep|rev-list)|ssh|scp|rsync)\t/;
/** A shell command whose next word git or hg may read as an option, however well it is quoted. */
const LINE_TAKES_OPTIONS =
  /\b(git|hg) (?!.* -- )([^;&|]* )?(clone|ls-remote|fetch|pull|push|checkout|archive) (\S+ )*(?<!-[bomu] |--(branch|depth|origin) )$/;
const NO_OPTION = /\t--(end-of-options)?\t|\t(-[bomnipl]|--(branch|depth|origin))\t$/;

const IN_ATTRIBUTE = /<\w[^>]*=\s*\\?["']?[^"'<>]*$/;

/** A script's value, an element that holds only text, or a sentence about what went wrong. */
const BEFORE_PLAIN_TEXT =
  /<script\b[^<]*= ?$|<(title|textarea)\b[^>]*>$|\b(not found|cannot|could not|invalid|unknown|no such)\b[^<>]*$/i;

const SELECTS = /^(\$|jQuery)$/;
const SENDS = /^(\$|jQuery|send|end|write|echo|die|exit|print\w*|body|\w*response)$/i;

/** With a tab, and nothing else, between the items of a list. */
const listed = (text: string): string => text.replaceAll('\t', ' ').replaceAll(GAP, '\t');
const hasText = (text: string): boolean => /[^\0\s]/.test(listed(text));

/** Its function or its class is named for finding the file that a client asked for. */
const servesFiles = ({ flow: { origin }, module }: Arrival): boolean =>
  guesses.SERVES_FILES_NAME.test(`${classOf(origin)?.name} ${functionName(unitOf(origin))}`) &&
  !isApplicationCode(module);
const mayBeRequested = (at: Arrival): boolean =>
  guesses.REQUEST_NAME.test(at.flow.origin.name ?? '') || at.servesRequests || servesFiles(at);
const isNear = ({ flow, module }: Arrival): boolean => flow.doubt === 0 || flow.origin.program === module.program;
const isFileName = (at: Arrival): boolean =>
  mayBeRequested(at)
    ? guesses.FILE_NAME.test(at.name)
    : guesses.ENTRY_NAME.test(at.name) && !isApplicationCode(at.module);
const asFileName = (at: Arrival): Certainty | undefined => (isNear(at) && isFileName(at) ? 'likely' : undefined);
const asAddress = ({ name, servesRequests }: Arrival): Certainty | undefined =>
  servesRequests && guesses.ADDRESS_NAME.test(name) ? 'likely' : undefined;
/** Nothing before the data settles which host the address names. */
const choosesHost = ({ lead }: Arrival): boolean => /^(\/?|[a-z\0]+:\/\/[^/?#]*)$/i.test(lead);

const isOnDisk = ({ name, flow }: Arrival): boolean =>
  [name, flow.origin.name ?? ''].some((it) => guesses.ON_DISK_NAME.test(it));
/** Templates in Python and on the JVM reach every object unless they are run in a sandbox. */
const isOpenTemplate = (at: Arrival): boolean =>
  /^(python|java|kotlin)$/.test(at.module.program.language) &&
  !isOnDisk(at) &&
  !/Sandboxed|SecureUberspector|TemplateClassResolver|Pebble|Jinjava/.test(at.module.program.text);

/** An uploaded file itself, which a function may take in place of a path. */
const isUploadedContent = ({ flow }: Arrival): boolean =>
  /^(files|FILES)$/.test(flow.origin.name ?? '') &&
  flow.lead === undefined &&
  !flow.fields.some((it) => /name|path/i.test(it));

/** PHP's file functions fetch an address too. */
const isOpenedAddress = ({ module, sink, lead, name, flow }: Arrival): boolean =>
  module.program.language === 'php' &&
  /^(file_get_contents|fopen|readfile|getimagesize)$/.test(sink) &&
  lead === '' &&
  /url$/i.test(child(flow.origin, 'key')?.value ?? name);

/** What an HTTP client calls a request is the one that it sends. */
const isOutgoingRequest = ({ flow: { doubt, direct, origin }, servesRequests }: Arrival): boolean =>
  doubt > 0 &&
  direct &&
  /^(url|uri)$/.test(origin.name ?? '') &&
  (origin.kind === 'call' ? /script$/.test(origin.program.language) : !servesRequests);

/** Rails refuses another host, and Next's `nextUrl` as a whole holds the site's own. */
function staysOnSite({ sink, node, module, flow: { origin, property, fields } }: Arrival): boolean {
  if (sink === 'redirect_to')
    return refusesOtherHosts(module) && !find(node, ({ name }) => name === 'allow_other_host');
  return origin.name === 'nextUrl' && !property && fields.every((field) => field === 'clone');
}

/** It goes into a filter whose text is a setting. */
const fillsInUserName = ({ flow, name }: Arrival): boolean =>
  flow.lead !== undefined && /^\$?(user(_?name)?|login|e?mail)$/i.test(name);

/** A Go handler writes what it read, and says that its response is HTML or leaves that to be guessed from how it starts. */
function answersWithHtml({ flow: { kind, origin, doubt }, module, sink, lead }: Arrival): boolean {
  if (!/^(Fprintf|Write)$/.test(sink) || kind !== 'request' || origin.program !== module.program) return false;
  const isGuessed = lead === '' && doubt === 0 && origin.name !== 'Body' && !/content-type/i.test(module.program.text);
  return isGuessed || !!find(unitOf(origin), ({ value }) => !!value?.startsWith('text/html'));
}

/** Other calls in its function write tags to the same writer. */
export function continuesPage(node: Node): boolean {
  const writer = /^(print|println|write)$/.test(node.name ?? '') && keyOf(receiverOf(node));
  const writesTag = (call: Node): boolean =>
    call.kind === 'call' &&
    keyOf(receiverOf(call)) === writer &&
    !!find(call, ({ kind, value = '' }) => kind === 'string' && HTML_TAG.test(value));
  return !!writer && !!find(unitOf(node), writesTag);
}

/** jQuery builds elements from a plug-in's option that starts with `<`, where a selector was meant. */
const isSelectorOption = ({ sink, flow, name, module }: Arrival): boolean =>
  SELECTS.test(sink) &&
  flow.fields.length > 0 &&
  guesses.SELECTOR_NAME.test(name) &&
  /\.fn\b/.test(module.program.text);

function htmlFromParameter(at: Arrival): Certainty | undefined {
  const { name, lead, sink, flow } = at;
  if (guesses.STYLE_NAME.test(name) || guesses.MARKUP_NAME.test(name)) return 'suspected';
  // In an application, a function that only inserts what it is given is meant to get markup.
  if (lead === '' && flow.fields.length === 0 && isApplicationCode(at.module)) return 'suspected';
  if (hasMarkup(at) || /html|safe|markup/i.test(sink) || isSelectorOption(at)) return 'likely';
  // A parameter that is appended or sent whole is as likely to be an element or an object.
  if (sink === 'send' && hasText(lead) && at.servesRequests) return 'likely';
  return guesses.PROSE_NAME.test(name) && !SENDS.test(sink) ? 'likely' : undefined;
}

/** The sinks that each covers, apart from the place where it falls short. */
const FALLS_SHORT: Record<PartialSanitiser, [SinkKind, RegExp]> = {
  quotes: ['sql', /([=<>]|\b(in\s*\(|order\s+by|limit|offset))\s*$/i],
  json: ['html', HTML_TAG],
  tags: ['html', IN_ATTRIBUTE],
};

/** These mostly take a function or a verdict, and run only text. */
export const MAY_RUN_TEXT = /^(setTimeout|setInterval|assert)$/;

function isRunAsCode({ sink, lead, module }: Arrival): boolean {
  if (MAY_RUN_TEXT.test(sink)) return /\w\(/.test(lead);
  // What is written to a file is code where it follows PHP's opening tag.
  if (/^f(ile_put_contents|write|puts)$/.test(sink)) return lead.includes('<?php');
  // Spring's restricted context lets an expression reach no class.
  const { text } = module.program;
  return !sink.startsWith('parse') || !text.includes('SimpleEvaluationContext') || text.includes('new StandardEval');
}

const OPTION: Danger = {
  takesList: true,
  harms: ({ lead, flow }) => {
    if (flow.cleaned & maskOf('shell') && !lead.includes(GAP)) return LINE_TAKES_OPTIONS.test(lead);
    const before = listed(lead);
    const takesOptions = TAKES_OPTIONS.test(before) || (flow.kind !== 'unknown' && MAY_TAKE_OPTIONS.test(before));
    return lead.endsWith(GAP) && takesOptions && !NO_OPTION.test(before);
  },
  fromParameter: ({ name }) => (guesses.OPTION_NAME.test(name) ? undefined : 'likely'),
  fromUnknown: ({ name }) => !guesses.OPTION_NAME.test(name) && !guesses.soundsFixed(name),
};

export const DANGERS: Record<SinkKind, Danger> = {
  shell: {
    harms: (at) => !at.lead.includes(GAP) || SHELL_SCRIPT.test(listed(at.lead)),
    runsAnything: true,
    fromUnknown: (at) => isShellArgument(at) && !guesses.OWN_PLACE_NAME.test(at.name),
    fromParameter: ({ flow, lead, text, name, sink }) => {
      // These run a program without a shell, unless the call goes out of its way to ask for one.
      if (/^(run|call|check_call|check_output|Popen)$/.test(sink)) return 'likely';
      if (/^(spawn|execFile)/.test(sink) && !guesses.COMMAND_NAME.test(name)) return 'likely';
      // A list of arguments is not written for a shell to read.
      if (flow.separator === ' ' && lead !== '' && /^\$?args$/.test(name)) return 'likely';
      const isPart = flow.lead !== undefined && (hasText(text) || lead !== '');
      return isPart && (hasText(lead) || !guesses.COMMAND_NAME.test(name)) ? 'likely' : undefined;
    },
  },
  command: {
    harms: ({ lead }) => SHELL_COMMAND.test(lead) && !lead.includes(GAP),
    fromParameter: (at) => (isShellArgument(at) ? 'likely' : undefined),
  },
  program: {
    takesList: true,
    harms: ({ lead, flow }) => SHELL_SCRIPT.test(listed(lead)) || (lead === '' && flow.kind !== 'parameter'),
    fromParameter: ({ lead }) =>
      hasText(lead.slice(lead.lastIndexOf(GAP))) || /\t\/c\t.+\t$/i.test(listed(lead)) ? 'likely' : undefined,
  },
  option: OPTION,
  arguments: OPTION,
  sql: {
    harms: ({ needsEvidence, text, lead, sink, flow }) => {
      // The later items of a list are bound values, and a whole value for `where` is a hash of them.
      if (lead.includes(GAP) || (/^(where|or|not)$/i.test(sink) && flow.lead === undefined)) return false;
      return !needsEvidence || (/^where$/i.test(sink) && SQL_VALUE.test(lead)) || SQL.test(text) || SQL.test(lead);
    },
    fromParameter: ({ lead, text, sink, name }) => {
      if (/^((add)?order(by)?|text)$/i.test(sink) && guesses.SORT_NAME.test(name)) return 'likely';
      if (!lead || !hasText(text)) return undefined;
      return SQL_VALUE.test(lead) && !SQL_SCHEMA.test(text) ? 'likely' : 'suspected';
    },
  },
  statement: {
    harms: ({ lead }) => SQL.test(lead) || SQL_CLAUSE.test(lead),
    fromParameter: ({ lead }) =>
      /([=<>(,]|like)\s*\\?'%*$|\b(LIMIT|OFFSET|ORDER BY) $/i.test(lead) ? 'likely' : undefined,
  },
  nosql: {
    readsObjects: true,
    harms: ({ flow }) => flow.direct && !guesses.ONLY_TEXT_NAME.test(flow.property ?? flow.origin.name ?? ''),
  },
  code: {
    harms: isRunAsCode,
    runsAnything: true,
    fromParameter: ({ name }) => (guesses.BLOCK_NAME.test(name) ? undefined : 'likely'),
  },
  template: {
    fromParameter: (at) => (at.lead || isOpenTemplate(at) ? 'likely' : 'suspected'),
  },
  reflection: { fromParameter: () => 'suspected' },
  path: {
    harms: (at) =>
      (!at.needsEvidence || at.lead.endsWith('/')) &&
      !/^https?:\/\//.test(at.lead) &&
      !isUploadedContent(at) &&
      !isOpenedAddress(at),
    fromParameter: (at) => {
      const isRequested =
        at.lead !== '' && (servesFiles(at) || (at.servesRequests && /^(url|uri|pathname)$/i.test(at.name)));
      return at.lead.endsWith('/') || isRequested ? (asFileName(at) ?? 'suspected') : undefined;
    },
  },
  join: {
    // Text that might be an address or a key is a path where it holds an archive's entry, or follows a file's folder.
    harms: ({ needsEvidence, lead, flow, sink }) =>
      !needsEvidence ||
      (flow.kind === 'archive' && (lead !== '' || sink === 'Join')) ||
      (flow.kind === 'request' && sink === 'File' && lead.endsWith('/')),
    fromParameter: (at) => (mayBeRequested(at) || guesses.CLIENT_FILE_NAME.test(at.name) ? asFileName(at) : undefined),
  },
  upload: {},
  // Template engines read their own options, such as `layout`, from the object that holds the page's values.
  view: {
    harms: ({ flow }) =>
      flow.direct && flow.fields.length === 0 && guesses.OBJECT_NAME.test(flow.property ?? flow.origin.name ?? ''),
  },
  html: {
    harms: (at) => {
      // A statement that is shown when it fails is the SQL rule's to report.
      if (SQL_IN_CAPITALS.test(at.lead)) return false;
      return at.needsEvidence
        ? hasMarkup(at) || answersWithHtml(at) || (at.flow.kind === 'request' && continuesPage(at.node))
        : !SELECTS.test(at.sink) || at.lead === '' || hasMarkup(at);
    },
    fromParameter: htmlFromParameter,
    // Pages in PHP often hold text that was escaped before it was stored, and templates have a rule of their own.
    fromUnknown: (at) => {
      const { language, embedded } = at.module.program;
      return hasMarkup(at) && guesses.soundsWritten(at.name) && language !== 'php' && !embedded;
    },
  },
  markup: {
    // What becomes a whole body is a document.
    harms: (at) => hasMarkup(at) && !/html$/i.test(at.name) && !at.lead.endsWith('<body>'),
    fromParameter: ({ name, lead, module }) => {
      const isText = IN_ATTRIBUTE.test(lead)
        ? !guesses.STYLE_NAME.test(name) && !guesses.MARKUP_NAME.test(name)
        : guesses.CAPTION_NAME.test(name) || BEFORE_PLAIN_TEXT.test(lead);
      return isText && !isApplicationCode(module) ? 'likely' : 'suspected';
    },
  },
  url: {
    harms: (at) => (at.needsEvidence ? isOpenedAddress(at) : choosesHost(at) && !isOutgoingRequest(at)),
    fromParameter: asAddress,
  },
  redirect: {
    fromParameter: asAddress,
    harms: (at) =>
      choosesHost({ ...at, lead: at.lead.replace(/^(location|redirect):\s*/i, '') }) &&
      !staysOnSite(at) &&
      (!at.needsEvidence || /^(location|redirect):/i.test(at.text)),
  },
  deserialise: {
    harms: ({ needsEvidence, module }) => !(needsEvidence && module.program.text.includes('SafeConstructor')),
    fromParameter: (at) => (isOnDisk(at) ? 'suspected' : 'likely'),
  },
  regex: {},
  query: {
    harms: (at) => (at.lead !== '' && at.lead !== HOLE) || fillsInUserName(at),
    fromParameter: (at) => (/=\s*['"]?$/.test(at.lead) || fillsInUserName(at) ? 'likely' : undefined),
  },
  size: {},
  key: {},
  environment: { takesList: true, harms: ({ lead }) => !/=/.test(lead.slice(lead.lastIndexOf(GAP) + 1)) },
  session: {},
  custom: { readsObjects: true, fromParameter: () => 'likely' },
};

/** A header or a query's value is text, so code that reads a property of it is working on something else. */
function readsPropertyOfText({ origin, property, fields }: Flow): boolean {
  const isOfTexts = (!!property || origin.kind === 'member') && guesses.TEXTS_NAME.test(property ?? origin.name ?? '');
  return isOfTexts && fields.slice(1).some((name) => /^[a-z]/i.test(name));
}

/** A header that nobody can set in another person's browser. */
function isSendersOwn({ flow: { origin, property }, name }: Arrival): boolean {
  const key = child(origin, 'key')?.value ?? name;
  return /^HTTP_(?!REFERER|HOST)/.test(key) || ((property ?? origin.name) === 'headers' && key === 'host');
}

/** Of a database's row, only the columns that hold what people wrote. */
function isPlainColumn({ flow: { origin }, name }: Arrival): boolean {
  const isRow = origin.kind === 'index' || guesses.ROW_NAME.test(origin.name ?? '');
  return isRow && !guesses.soundsWritten(child(origin, 'key')?.value ?? name);
}

/** What unknown code made of the data and is used whole, or a whole query or body, is more likely an object than text. */
function isProbablyObject(
  sinkKind: SinkKind,
  { doubt, direct, lead, guessed, fields, origin, property }: Flow,
): boolean {
  if (doubt === 0 || direct) return false;
  if (
    maskOf(sinkKind) === maskOf('html') &&
    fields.length === 0 &&
    /^(body|query|params)$/.test(property ?? origin.name ?? '')
  )
    return true;
  return sinkKind === 'sql' && (lead === undefined || (!!guessed && !/[=<>']|\b[a-z]{2,} /i.test(lead)));
}

/** How sure it is that this arrival is a fault, if it is one at all. */
export function judge(sinkKind: SinkKind, arrival: Arrival): Certainty | undefined {
  const certainty = judgeAnywhere(sinkKind, arrival);
  if (!certainty || certainty === 'suspected' || mattersInApplication(sinkKind, arrival)) return certainty;
  return isInApplication(arrival.module) ? 'suspected' : certainty;
}

function judgeAnywhere(sinkKind: SinkKind, arrival: Arrival): Certainty | undefined {
  const { harms, fromParameter, fromUnknown, runsAnything } = DANGERS[sinkKind];
  const { kind, doubt, doubted, cleaned } = arrival.flow;
  if (harms && !harms(arrival)) return undefined;
  const isDoubted = (doubted & maskOf(sinkKind)) !== 0;
  const partial = PARTIAL_SANITISERS.filter(
    (it) => cleaned & markOf(it) && maskOf(FALLS_SHORT[it][0]) === maskOf(sinkKind),
  );
  if (partial.some((it) => !FALLS_SHORT[it][1].test(arrival.lead))) return undefined;
  if (kind === 'unknown')
    return !isDoubted && doubt < 2 && partial.length === 0 && fromUnknown?.(arrival) ? 'likely' : undefined;
  if (kind === 'request' ? readsPropertyOfText(arrival.flow) : kind === 'stored' && isPlainColumn(arrival))
    return undefined;
  if (kind === 'parameter') return isDoubted || (doubt === 2 && !runsAnything) ? undefined : fromParameter?.(arrival);
  if (doubt === 2 || isDoubted || (maskOf(sinkKind) === maskOf('html') && isSendersOwn(arrival))) return 'suspected';
  const isEvident =
    sinkKind === 'sql'
      ? SQL.test(arrival.text + arrival.lead)
      : sinkKind === 'shell' && SHELL_OPTION.test(arrival.lead);
  if (isProbablyObject(sinkKind, arrival.flow)) return 'suspected';
  return doubt === 0 &&
    partial.length === 0 &&
    (!arrival.guess || isEvident) &&
    kind !== 'stored' &&
    sinkKind !== 'join'
    ? 'proved'
    : 'likely';
}

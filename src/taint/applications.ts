import { escapesEveryRequest, soundsFilledIn } from '../frameworks/application.ts';
import { type SinkKind, maskOf } from '../frameworks/kinds.ts';
import { constantOf } from '../semantic/constants.ts';
import type { Node } from '../languages/program.ts';
import { classOf, unitOf } from '../semantic/bindings.ts';
import { child, children, find, functionName, receiverOf, textOf } from '../syntax/nodes.ts';
import { type Arrival, inSqlQuotes, isOwnAddress, isShellArgument } from './arrival.ts';

// A library cannot know what it is given. An application holds its callers, its pages and its server, so a path counts
// there only where the text is probably a stranger's, and its use no feature.

const READS_ATTRIBUTE = /^(getAttribute|attr|data|dataset)$/;
const READS_TEXT = /^(textContent|innerText|text)$/;
/** What users type into a page, they show only to themselves. */
const READS_OWN_INPUT = /^(val|value)$/;
const INPUT_NAME = /^\$?(param|query|search|term|input)$/;
/** The fields of a server's answer that the server words itself. */
const SERVER_MADE = /(message|msg|error|status|type|html|url)s?$/i;
/** These look at a file or a folder, and read or change no content. */
const PROBES = /^(l?stat|access|pathExists|isfile|isdir)(Sync)?$/;
const ON_FOLDERS = /^(mkdirs?|makedirs|ensureDir|readdir|listdir)(Sync)?$/;
/** Where the server put an upload, under a name of its own. */
const SAVED_UPLOAD = /^(?!.*\b(body|query|params)\b).*\bfiles?\b.* (path|filepath|tempFilePath|destination)$/;
/** A stranger cannot set these in someone else's browser, or can only to the page that the user came from. */
const SET_BY_BROWSER = /cookie|referr?er|(\b|_)host\b/i;
const OWN_PATH = /request_?uri|originalUrl|full_?path/i;
const RESPELLS = /transliterate$|^PATHINFO_FILENAME$/i;
const ADMITS_ADMINISTRATORS = /^(?=.*(auth|role|require|secured|only|passes))[^/]*(admin|root|super_?user|staff)/i;
const CHOOSES_ADDRESS = /redirect|return_?(url|to|path|link)|next_?(url|page)/i;

const isFilledInField = ({ flow, name }: Arrival): boolean => flow.fields.length > 0 && soundsFilledIn(name);

const isEncodedByBrowser = ({ flow }: Arrival): boolean => flow.kind === 'page' && isOwnAddress(flow) && !flow.decoded;

/** The request's own path starts with a slash, so after a host it cannot name another. */
const followsHost = (at: Arrival): boolean => /:\/\/./.test(at.lead) && OWN_PATH.test(wordsOfSource(at));

const isEscapedOnEntry = ({ lead, flow, module }: Arrival): boolean =>
  module.program.language === 'php' && lead.split("'").length % 2 === 0 && !flow.decoded && escapesEveryRequest(module);

/** The words by which the code reads its source, such as `headers referer`. */
function wordsOfSource({ flow: { origin, property, fields } }: Arrival): string {
  return [origin.name, child(origin, 'key')?.value, property, ...fields].join(' ');
}

/** A stranger's link sets neither a cookie nor any header but the referrer. */
const isSentByOwnBrowser = (at: Arrival): boolean =>
  /^(?!.*referr?er).*(HTTP_HOST|cookie|header)/i.test(wordsOfSource(at));

/** A word that the program chooses, such as a class or a service, is no user's. */
const isProgramsWord = ({ name }: Arrival): boolean => /(class|type|(service|queue|job|table)_?name)$/i.test(name);

function isUsersParameter(sinkKind: SinkKind, at: Arrival): boolean {
  if (/^(shell|program|command)$/.test(sinkKind)) return isShellArgument(at);
  if (sinkKind === 'html') return isFilledInField(at) || INPUT_NAME.test(at.name);
  return maskOf(sinkKind) === maskOf('sql') && inSqlQuotes(at) && !isProgramsWord(at);
}

/** A page's attributes, and what its server or its storage gives it whole, are mostly the application's own markup. */
function isUsersStoredText(sinkKind: SinkKind, at: Arrival): boolean {
  const { origin } = at.flow;
  const reader = origin.name ?? '';
  if (maskOf(sinkKind) !== maskOf('html')) return true;
  if (READS_OWN_INPUT.test(reader)) return false;
  const isInMarkup = /<\w/.test(at.lead + at.text);
  const key = READS_ATTRIBUTE.test(reader) && constantOf(child(origin, 'argument') ?? origin);
  if (key !== false) return isInMarkup && soundsFilledIn(typeof key === 'string' ? key : at.name);
  if (sinkKind === 'markup') return soundsFilledIn(at.name);
  if (isInMarkup) return !SERVER_MADE.test(at.name);
  return /html/i.test(at.sink) && (READS_TEXT.test(reader) || isFilledInField(at));
}

/** It came out of a function that is named for choosing an address, and that tests something. */
function wasChosenAsAddress({ flow }: Arrival): boolean {
  const chooses = (unit: Node): boolean =>
    CHOOSES_ADDRESS.test(`${classOf(unit)?.name} ${functionName(unit)}`) &&
    !!find(unit, ({ role }) => role === 'condition');
  return flow.trail.some((step) => step.kind === 'return' && chooses(unitOf(step)));
}

/** Paths, addresses and pages are mostly built from records, which unknown code finds by the data and does not make of it. */
function restsOnGuess(sinkKind: SinkKind, { flow, module, name }: Arrival): boolean {
  if (!flow.guessed || !/^(path|join|url|redirect|html|markup|size)$/.test(sinkKind)) return false;
  const isKey = /(^|_|^uu)id$|[a-z]I[dD]$|^params$/.test(name) && maskOf(sinkKind) !== maskOf('html');
  return isKey || [flow.origin, ...flow.trail].some(({ program }) => program !== module.program);
}

/** A file's name that was respelt in plain letters, or cut down to its stem. */
const isRespelt = ({ flow }: Arrival): boolean =>
  flow.trail.some((step) => find(step, ({ kind, name = '' }) => kind !== 'string' && RESPELLS.test(name)));

function isHarmlessPath(at: Arrival): boolean {
  const { sink, lead, guess, flow } = at;
  // A whole path to a folder is a setting.
  const isSetting = ON_FOLDERS.test(sink) && !/[\0/]/.test(lead);
  // Go's `ServeFile` refuses a request whose path holds `..`, and a file system that is a value has a root of its own.
  const isConfined =
    flow.origin.name === 'Path' && (sink === 'ServeFile' || guess || /fs$/i.test(receiverOf(at.node)?.name ?? ''));
  // The container has already resolved the request's own path, and dispatches only within the application.
  const isForwarded = sink === 'getRequestDispatcher' && OWN_PATH.test(wordsOfSource(at));
  // A bundler resolves only the files that fit the text around the data.
  if (sink === 'import' && /^\.\.?\/.*\0\.\w+$/.test(at.text)) return true;
  return (
    PROBES.test(sink) || isSetting || isConfined || isForwarded || isRespelt(at) || SAVED_UPLOAD.test(wordsOfSource(at))
  );
}

/** An annotation on its handler, or on that handler's class, admits only administrators. */
function isForAdministrators({ flow: { origin } }: Arrival): boolean {
  const marks = [unitOf(origin), classOf(origin)].flatMap((it) => children(it, 'annotation'));
  return marks.some((mark) => ADMITS_ADMINISTRATORS.test(textOf(mark.program, mark)));
}

/** Where a certain source does no harm, or is meant to arrive. */
const HARMLESS: Partial<Record<SinkKind, (at: Arrival) => boolean>> = {
  path: isHarmlessPath,
  upload: isRespelt,
  // Trying the address of a service that an administrator names is a feature.
  url: isForAdministrators,
  // A helper that only joins a path is judged where its callers use that path.
  join: ({ flow, module }) => flow.origin.program !== module.program,
  redirect: (at) => SET_BY_BROWSER.test(wordsOfSource(at)) || followsHost(at) || wasChosenAsAddress(at),
  reflection: ({ lead, text }) => /\w/.test(lead + text),
  sql: isEscapedOnEntry,
  statement: isEscapedOnEntry,
  // Text that is only built far from its source is judged where it is shown.
  markup: (at) => isEncodedByBrowser(at) || isSentByOwnBrowser(at) || at.flow.origin.program !== at.module.program,
  html: (at) => {
    const { flow, lead, sink, text } = at;
    const isSelector = /^(\$|jQuery)$/.test(sink) && flow.origin.name === 'hash' && lead === '' && !flow.decoded;
    // A plain sentence about a posted value is an answer to a script, and no page.
    const isRefusal = sink === 'send' && wordsOfSource(at).includes('body') && /^[A-Z][^<]*$/.test(text);
    return isSelector || isRefusal || isEncodedByBrowser(at) || isSentByOwnBrowser(at);
  },
};

/** Whether a path that would be a fault in a library is probably one in an application too. */
export function mattersInApplication(sinkKind: SinkKind, at: Arrival): boolean {
  const { flow } = at;
  if (sinkKind === 'custom' || flow.kind === 'custom') return true;
  if (flow.kind === 'parameter') return isUsersParameter(sinkKind, at);
  if (flow.kind === 'stored') return isUsersStoredText(sinkKind, at);
  if (flow.kind === 'unknown') return sinkKind === 'html' && isFilledInField(at);
  return !restsOnGuess(sinkKind, at) && !HARMLESS[sinkKind]?.(at);
}

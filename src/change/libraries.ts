const WEB_ASSET = /\.([cm]?js|css|html?)$/i;

/** Libraries that web applications often copy into their own tree. */
const NAMES =
  'jquery|zepto|mootools|modernizr|lodash|underscore|backbone|knockout|moment|tinymce|tiny_mce|ckeditor|codemirror|' +
  'datatables|select2|selectize|highcharts|leaflet|fullcalendar|mathjax|swagger-ui|html5shiv|plupload|dropzone|ace-builds';
const ASSETS = '(^(js|scripts)|(^|/)(public|static|assets|wwwroot|webapp|www|htdocs|themes?))/(.*/)?';

const LIBRARY_PATHS = [
  // A lone file with a library's name is often the project's own wrapper for it.
  new RegExp(`${ASSETS}((${NAMES})([-.]?(ui|v?\\d[\\w.-]*))?/|jquery[\\w.-]*\\.js$)`, 'i'),
  // A release's own name, such as editor-1.2.3/ or chart-2.9.js.
  new RegExp(`${ASSETS}[a-z][\\w.-]*[-@]v?\\d+\\.\\d+[\\w.-]*(/|\\.js$)`, 'i'),
  new RegExp(`(^|/)(${NAMES})[\\w.-]*-\\d+\\.\\d[\\w.-]*(/|\\.js$)`, 'i'),
  /(^|\/)wwwroot\/lib\//i,
];

/** Where a library keeps its own source, banner and all. */
const OWN_SOURCE = new RegExp(`^((src|lib)/)?(?!(${NAMES})\\.js$)[^/]+$`, 'i');

const OPENING_COMMENTS = /[\s;]*(\/\*[^]*?(\*\/|$)|(\/\/.*\n\s*)+)/gy;
const KEPT_BY_BUNDLERS = /^[\s;]*\/\*!|@license|@preserve/;
const RELEASE = new RegExp(`${KEPT_BY_BUNDLERS.source}|\\b(${NAMES})\\b`, 'i');
const SERVED = new RegExp(ASSETS, 'i');
const VERSION = /(?<![\w.]|(licen[cs]e|gpl|mpl|apache)[ ,-]{0,2}(version )?)(v\d+\.\d+|\d+\.\d+\.\d+)/i;
const OWNER = /copyright|\(c\)|©|licen[cs]e|\bMIT\b/i;

const LIBRARY_FOLDER =
  /(^|\/)(libs?|libraries|inc|includes?|ext|extern(al)?s?|deps|contrib|functions|static|public|assets)\//i;

/** The folders around a file that could each hold one copied library, with their last slash. */
export function libraryFoldersOf(path: string): string[] {
  const holder = LIBRARY_FOLDER.exec(path);
  const [first, second] = holder
    ? path
        .slice(holder.index + holder[0].length)
        .split('/')
        .slice(0, -1)
    : [];
  if (!holder || !first) return [];
  const folder = `${path.slice(0, holder.index)}${holder[0]}${first}/`;
  return second ? [folder, `${folder}${second}/`] : [folder];
}

/** A copy of a published browser library, told by its path or by the banner of a release. */
export function isCopiedLibrary(path: string, text: string): boolean {
  if (!WEB_ASSET.test(path)) return false;
  const banners = text.slice(0, 2000).match(OPENING_COMMENTS) ?? [];
  const hasBanner = (...signs: RegExp[]): boolean => banners.some((it) => signs.every((sign) => sign.test(it)));
  const isRelease =
    (!OWN_SOURCE.test(path) && hasBanner(RELEASE, VERSION, OWNER)) ||
    (SERVED.test(path) && hasBanner(KEPT_BY_BUNDLERS, OWNER));
  return isRelease || LIBRARY_PATHS.some((pattern) => pattern.test(path));
}

const WEB_ASSET = /\.([cm]?js|css|html?)$/i;

/** Libraries that web applications often copy into their own tree. */
const NAMES =
  'jquery|zepto|mootools|modernizr|lodash|underscore|backbone|knockout|moment|tinymce|tiny_mce|ckeditor|codemirror|' +
  'datatables|select2|selectize|highcharts|leaflet|fullcalendar|mathjax|swagger-ui|html5shiv|plupload|dropzone|ace-builds';
const ASSETS = '(^(js|scripts)|(^|/)(public|static|assets|wwwroot|webapp|www|htdocs|themes?))/(.*/)?';

const LIBRARY_PATHS = [
  // A lone file with a library's name is often the project's own wrapper for it.
  new RegExp(`${ASSETS}((${NAMES})([-.]?(ui|v?\\d[\\w.-]*))?/|(jquery|angular[.-](?!app))[\\w.-]*\\.js$)`, 'i'),
  // A release's own name, such as editor-1.2.3/ or chart-2.9.js.
  new RegExp(`${ASSETS}[a-z][\\w.-]*[-@]v?\\d+\\.\\d+[\\w.-]*(/|\\.js$)`, 'i'),
  new RegExp(`(^|/)(${NAMES})[\\w.-]*-\\d+\\.\\d[\\w.-]*(/|\\.js$)`, 'i'),
  /(^|\/)wwwroot\/lib\//i,
];

/** Where a library keeps its own source, banner and all. */
const OWN_SOURCE = new RegExp(`^((src|lib)/)?(?!(${NAMES})\\.js$)[^/]+$`, 'i');

const OPENING_COMMENTS = /[\s;]*(\/\*[^]*?(\*\/|$)|(\/\/.*\n\s*)+)/gy;
const KEPT_BY_BUNDLERS = /^[\s;]*\/\*\*?!|@license|@preserve/;
const RELEASE = new RegExp(`${KEPT_BY_BUNDLERS.source}|\\b(${NAMES})\\b`, 'i');
const SERVED = new RegExp(ASSETS, 'i');
const VERSION = /(?<![\w.]|(licen[cs]e|gpl|mpl|apache)[ ,-]{0,2}(version )?)(v\d+\.\d+|\d+\.\d+\.\d+)/i;
const OWNER = /copyright|\(c\)|©|licen[cs]e|\bMIT\b/i;

/** Unlike `assets`, these hold files as they are sent, and no source for a bundler. */
const SENT_AS_IT_IS = '(^|/)(public|static|wwwroot|webapp|www|htdocs)/((?!(app|src)/)[^/]+/)*';
const PLUGIN_FOLDER = new RegExp(`${SENT_AS_IT_IS}(plugins?|libs?)/[^/]+/`, 'i');
const IS_SENT = new RegExp(`${SENT_AS_IT_IS}[^/]+$`, 'i');
/** A page's own script has no need to suit every module loader. */
const FOR_ANY_LOADER = /\bdefine\.amd\b/;
const AUTHOR = /copyright|\(c\)|©|\bauthor\b/i;
const FREE_FOR_ALL = /\b(MIT|BSD)\b/;

/** Libraries that PHP applications without a package manager keep in a folder of that name. */
const PHP_NAMES =
  'php-?mailer|swift-?mailer|tcpdf|fpdf|fpdi|mpdf|dompdf|smarty|adodb|html-?purifier|simplepie|phpqrcode|phpexcel|' +
  'phpspreadsheet|phpseclib|parsedown|getid3|pclzip|nusoap|jpgraph|securimage|phpthumb';
/** `src` and `library` are where those projects keep their own source. */
const PHP_LIBRARY = new RegExp(
  `^(?!(src|library|phpseclib)/)(.*/)?(${PHP_NAMES})([-_.]?(master|v?\\d[\\w.-]*))?/.*\\.php$`,
  'i',
);

const MOST_NESTED = 4;
const LIBRARY_FOLDER =
  /(^|\/)(libs?|libraries|inc|includes?|ext|extern(al)?s?|deps|contrib|functions|static|public|assets)\//i;

/** The folders around a file that could each hold one copied library, with their last slash. */
export function libraryFoldersOf(path: string): string[] {
  const holder = LIBRARY_FOLDER.exec(path);
  if (!holder) return [];
  const start = holder.index + holder[0].length;
  const ends = Array.from(path.slice(start).matchAll(/\//g), ({ index }) => start + index + 1);
  return ends.slice(0, SERVED.test(path) ? MOST_NESTED : 2).map((end) => path.slice(0, end));
}

/** A copy of a published library, told by its path or by the banner of a release. */
export function isCopiedLibrary(path: string, text: string): boolean {
  if (!WEB_ASSET.test(path)) return PHP_LIBRARY.test(path);
  const banners = text.slice(0, 2000).match(OPENING_COMMENTS) ?? [];
  const hasBanner = (...signs: RegExp[]): boolean => banners.some((it) => signs.every((sign) => sign.test(it)));
  const isRelease =
    (!OWN_SOURCE.test(path) && hasBanner(RELEASE, VERSION, OWNER)) ||
    (SERVED.test(path) && hasBanner(KEPT_BY_BUNDLERS, OWNER)) ||
    (SERVED.test(path) && /\/libs?\/[^/]+$/.test(path) && hasBanner(AUTHOR)) ||
    (IS_SENT.test(path) && (FOR_ANY_LOADER.test(text) || hasBanner(AUTHOR, FREE_FOR_ALL, /\w\.js\b|\bplugin\b/i)));
  return isRelease || PLUGIN_FOLDER.test(path) || LIBRARY_PATHS.some((pattern) => pattern.test(path));
}

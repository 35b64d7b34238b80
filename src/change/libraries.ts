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
/** What a bundler keeps in a release, or a well-known name. */
const RELEASE = new RegExp(`^[\\s;]*/\\*!|@license|@preserve|\\b(${NAMES})\\b`, 'i');
const VERSION = /(?<![\w.]|(licen[cs]e|gpl|mpl|apache)[ ,-]{0,2}(version )?)(v\d+\.\d+|\d+\.\d+\.\d+)/i;
const OWNER = /copyright|\(c\)|©|licen[cs]e|\bMIT\b/i;

/** A copy of a published browser library, told by its path or by the banner of a release. */
export function isCopiedLibrary(path: string, text: string): boolean {
  if (!WEB_ASSET.test(path)) return false;
  const banners = text.slice(0, 2000).match(OPENING_COMMENTS) ?? [];
  const isRelease =
    !OWN_SOURCE.test(path) && banners.some((banner) => [RELEASE, VERSION, OWNER].every((sign) => sign.test(banner)));
  return isRelease || LIBRARY_PATHS.some((pattern) => pattern.test(path));
}

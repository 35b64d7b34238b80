function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}

export const PYTHON_GLOBALS = words(`
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
  credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help
  hex id input int isinstance issubclass iter len license list locals map max memoryview min next object oct open ord pow
  print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
  Ellipsis NotImplemented BaseException BaseExceptionGroup Exception ExceptionGroup GeneratorExit KeyboardInterrupt
  StopAsyncIteration StopIteration SystemExit Warning BytesWarning DeprecationWarning EncodingWarning FutureWarning
  ImportWarning PendingDeprecationWarning ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning
  ArithmeticError AssertionError AttributeError BlockingIOError BrokenPipeError BufferError ChildProcessError
  ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError EOFError EnvironmentError
  FileExistsError FileNotFoundError FloatingPointError IOError ImportError IndentationError IndexError InterruptedError
  IsADirectoryError KeyError LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError
  OSError OverflowError PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError
  RuntimeError SyntaxError SystemError TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError
  UnicodeEncodeError UnicodeError UnicodeTranslateError ValueError WindowsError ZeroDivisionError
  _ this assert basestring buffer cmp execfile file long raw_input reload unichr unicode xrange StandardError
  display get_ipython reveal_type
`);

/** Of the language, browsers, workers, Node, test runners and common hosts. Other classes are told by their capital. */
export const JAVASCRIPT_GLOBALS = words(`
  this super import arguments undefined globalThis eval isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent
  encodeURI encodeURIComponent escape unescape
  console process global require module exports setTimeout setInterval setImmediate clearTimeout clearInterval
  clearImmediate queueMicrotask structuredClone fetch atob btoa crypto performance navigator gc
  window self document location history screen frames parent top opener origin name event status length closed
  localStorage sessionStorage indexedDB caches cookieStore customElements speechSynthesis visualViewport scheduler
  trustedTypes navigation external frameElement isSecureContext crossOriginIsolated devicePixelRatio orientation
  innerWidth innerHeight outerWidth outerHeight pageXOffset pageYOffset screenLeft screenTop screenX screenY scrollX scrollY
  alert confirm prompt print open close stop focus blur find scroll scrollBy scrollTo moveBy moveTo resizeBy resizeTo
  addEventListener removeEventListener dispatchEvent postMessage getComputedStyle getSelection matchMedia reportError
  requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback createImageBitmap
  showOpenFilePicker showSaveFilePicker showDirectoryPicker importScripts clients registration skipWaiting
  registerProcessor sampleRate currentTime currentFrame
  describe it test expect beforeEach afterEach beforeAll afterAll before after context suite jest vi jasmine spyOn cy
  define jQuery chrome browser google gapi gtag ga dataLayer grecaptcha hcaptcha turnstile angular wp wx uni
  defineProps defineEmits defineExpose defineModel defineOptions defineSlots withDefaults
  Array Boolean Buffer Date Error Function Infinity Intl Iterator JSON Map Math NaN Number Object Promise Proxy Reflect RegExp
  Set String Symbol AbortController AbortSignal Animation Attr Audio Blob Cache Clipboard Comment Credential Crypto CSS
  Document Element Event EventSource EventTarget File FileList FileReader FormData Headers Highlight History Image Keyboard
  Location Lock Navigator Node Notification Option Performance Permissions Plugin Range Request Response Screen Selection
  Storage Text TextDecoder TextEncoder Touch URL URLSearchParams WebSocket Window Worker ReadableStream WritableStream
  TransformStream MessageChannel MessagePort BroadcastChannel ResizeObserver IntersectionObserver React JSX
`);

export const BROWSER_NAMES = /^(on[a-z]+|(webkit|HTML|SVG|DOM)\w*|(Mouse|Keyboard|Pointer|Touch|Drag|Custom)Event)$/;

export const PHP_GLOBALS = /^\$(_[A-Z]+|GLOBALS|http_response_header|arg[cv])$/;

/** Common members of the languages' own values, long enough for a slip in them to be told from another word. */
export const STANDARD_MEMBERS: Record<string, Set<string> | undefined> = {
  javascript: words(`
    length forEach filter reduce includes indexOf lastIndexOf findIndex flatMap unshift splice reverse concat entries
    startsWith endsWith toLowerCase toUpperCase toString toFixed replace replaceAll substring padStart charCodeAt
    localeCompare isArray isInteger fromEntries assign stringify parseInt parseFloat resolve reject allSettled finally
    message hasOwnProperty prototype constructor exports toISOString toLocaleString toLocaleDateString getTime getFullYear
    getElementById querySelector querySelectorAll addEventListener removeEventListener dispatchEvent createElement
    appendChild removeChild setAttribute getAttribute removeAttribute classList className innerHTML innerText textContent
    parentNode parentElement children preventDefault stopPropagation currentTarget getItem setItem removeItem location
    headers sendStatus redirect readFileSync writeFileSync existsSync
  `),
  python: words(`
    append extend insert remove update values setdefault startswith endswith replace splitlines rstrip lstrip format
    encode decode capitalize isdigit isspace isalnum readlines isoformat strftime strptime timedelta timestamp datetime
    total_seconds environ getenv makedirs listdir exists basename dirname splitext abspath compile findall deepcopy
    defaultdict warning exception getLogger status_code raise_for_status headers objects execute fetchone fetchall commit
    rollback
  `),
  ruby: words(`
    length each_with_index each_with_object select reject compact flatten reverse group_by sort_by flat_map start_with?
    end_with? include? present? presence downcase upcase capitalize strftime message backtrace symbolize_keys find_each
    destroy errors require permit
  `),
  php: words('getMessage toArray toString format'),
};

/** How many arguments a format takes. Undefined where that cannot be told, as with named or numbered placeholders. */
export type Counter = (format: string) => number | undefined;

const CONVERSION = /%(?:%|[-+ #0',]*(\*|\d+)?(?:\.(\*|\d*))?(?:hh|ll|[hlLzj])?([a-zA-Z]))/g;

/** `%s` and `%*d`, as in C. `silent` are the letters that take no argument. */
export function percentCounter(silent = ''): Counter {
  return (format) => {
    if (/%(\d+\$|[(<[{])/.test(format) || format.replace(CONVERSION, '').includes('%')) return undefined;
    const used = [...format.matchAll(CONVERSION)].flatMap(([, width, precision, letter]) =>
      letter && !silent.includes(letter) ? [letter, ...[width, precision].filter((part) => part === '*')] : [],
    );
    return used.length;
  };
}

/** `{}` and `{0}`, as in Python and C#. */
export const countBraces: Counter = (format) => {
  const fields = [...format.replace(/\{\{|\}\}/g, '').matchAll(/\{([^{}:!,.[]*)([^}]*)\}/g)];
  if (fields.some(([, name = '', rest = '']) => /\D/.test(name) || rest.includes('{'))) return undefined;
  return Math.max(0, ...fields.map(([, name], at) => (name ? Number(name) : at) + 1));
};

/** The `{}` of Java's loggers. */
export const countEmptyBraces: Counter = (format) =>
  /\{\d|%[sd]|\\\{/.test(format) ? undefined : format.split('{}').length - 1;

/** The numbers of a query's `$1`, `$2`, …, outside its quoted text. */
export function numberedParameters(query: string): number[] {
  return [...query.replace(/'[^']*'/g, '').matchAll(/\$(\d+)/g)].map(([, digits]) => Number(digits));
}

/** The conversions of a `scanf` format that store something. */
export function scannedConversions(format: string): string[] {
  return (format.match(/%(%|\*?\d*[hlLzj]*([a-zA-Z]|\[\^?\]?[^\]]*\]))/g) ?? []).filter((each) => !/^%[%*]/.test(each));
}

const TOKEN = /'(?:[^']|'')*'|[\w*-]+(?:\.[\w*-]+)*|(?:\.[\w*-]+)+|&&|\|\||[=!<>]=|\S/g;
const COMPARISON = /^([=!<>]=|[<>])$/;
/** The functions whose result holds their arguments. The others give a boolean or a hash. */
const PASSES_TEXT = /^(format|join|toJSON|fromJSON|case)$/i;

/** The context values, such as `github.head_ref`, whose text a GitHub Actions expression can yield. */
export function valuesOf(expression: string): string[] {
  const tokens = expression.replace(/\[\s*'?([\w*-]+)'?\s*\]/g, '.$1').match(TOKEN) ?? [];
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;

  function either(): string[] {
    const values = both();
    while (take('||')) values.push(...both());
    return values;
  }

  /** The left side of `&&` is the result only when it is empty. */
  function both(): string[] {
    let values = comparison();
    while (take('&&')) values = comparison();
    return values;
  }

  function comparison(): string[] {
    let values = operand();
    for (; COMPARISON.test(tokens[at] ?? ''); values = []) {
      at++;
      operand();
    }
    return values;
  }

  function operand(): string[] {
    if (take('!')) return operand().slice(0, 0);
    const name = tokens[at] === '(' ? '' : (tokens[at++] ?? '');
    let values = /^[a-z]/i.test(name) ? [name] : [];
    if (take('(')) {
      const inner: string[] = [];
      while (at < tokens.length && !take(')')) if (!take(',')) inner.push(...either());
      values = name === '' || PASSES_TEXT.test(name) ? inner : [];
    }
    // A property or an index of it.
    while (/^[.[\]]/.test(tokens[at] ?? '')) if (tokens[at++] === '[') either();
    return values;
  }

  return either();
}

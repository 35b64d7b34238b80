/** A type's text, taken apart. */
export interface TypeName {
  /** Dotted, without pointers, references and qualifiers. An array is `[]`, a union `|`, a tuple `()`, a Go map `map`. */
  name: string;
  arguments: TypeName[];
  /** The text says that it may be null: `T?`, `?T`, `T | null`. */
  nullable: boolean;
}

const NULLS = new Set(['null', 'undefined', 'None', 'NULL']);
const QUALIFIERS =
  /^(?:[*&^\s]|'\w+\s|\.\.\.|\? (?:extends|super)\b|(?:const|volatile|struct|class|enum|mut|dyn|impl|readonly|final|ref|in|out)\s)+/;
const LONGEST = 400;

/** Splits at a separator that stands outside all brackets. */
function split(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text.replace(/[=-]>/g, '→')) {
    if ('<([{'.includes(character)) depth++;
    else if ('>)]}'.includes(character)) depth--;
    if (depth === 0 && character === separator) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function typeOf(name: string, parts: string[] = []): TypeName {
  return { name, arguments: parts.map(parseType), nullable: false };
}

/** Reads the text of a `type` node, in any language. What it cannot read is returned whole, as the name. */
export function parseType(written: string): TypeName {
  if (written.length > LONGEST) return typeOf(written);
  const choices = split(written, '|');
  if (choices.length > 1) {
    const kept = choices.filter((choice) => !NULLS.has(choice));
    const type = kept.length === 1 ? parseType(kept[0] ?? '') : typeOf('|', kept);
    return { ...type, nullable: type.nullable || kept.length < choices.length };
  }
  const text = (choices[0] ?? '').replace(QUALIFIERS, '').replace(/(?:[*&\s]|\bconst)+$/, '');
  const optional = /^\?(.+)|(.+)\?$/s.exec(text);
  if (optional) return { ...parseType(optional[1] ?? optional[2] ?? ''), nullable: true };
  // Python quotes a type that is defined later.
  const quoted = /^["']([A-Z][\w.]*(?:\[.*\])?)["']$/s.exec(text);
  if (quoted) return parseType(quoted[1] ?? '');
  const goMap = /^map\[([^\]]*)\](.+)/s.exec(text);
  if (goMap) return typeOf('map', goMap.slice(1));
  const array = /^\[\d*\](.+)|^(.+)\[[\d,]*\]$|^\[([^;,]+)(?:;.*)?\]$/s.exec(text);
  if (array) return typeOf('[]', [array[1] ?? array[2] ?? array[3] ?? '']);
  const tuple = /^\(([^→]*)\)$/.exec(text);
  const items = tuple && split(tuple[1] ?? '', ',');
  if (items) return items.length === 1 ? parseType(items[0] ?? '') : typeOf('()', items);
  const [, name = text, inner = ''] = /^([\w$.:\\]+)\s*[<[](.*)[>\]]$/s.exec(text) ?? [];
  return typeOf(name.replace(/\\|::/g, '.').replace(/^\./, ''), split(inner, ','));
}

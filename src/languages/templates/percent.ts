// ERB, EJS and JSP: a host language between `<%` and `%>`.
import { Collector, type Embedding, type Tag, tagsIn } from './embedding.ts';

export function percentTags(text: string): Tag[] {
  return tagsIn(text, /<%(?!%)(?:--|==|[-=_#!@])?/, (opening) => (opening === '<%--' ? '--%>' : /[-_]?%>/));
}

/** In ERB, `raw` and `html_safe` are found once the code is parsed. */
export function erb(text: string): Embedding[] {
  const collector = new Collector(text);
  for (const { opening, inside } of percentTags(text)) {
    if (opening === '<%#') continue;
    collector.keep(inside);
    // After `render 'row', user:` a line end alone would make the next tag the value.
    collector.write(inside.end, ';\n');
    if (opening === '<%==') collector.print(inside);
  }
  return collector.finish('ruby');
}

export function ejs(text: string): Embedding[] {
  const collector = new Collector(text);
  for (const { opening, inside, code } of percentTags(text)) {
    // `<% include a/b %>` is no JavaScript.
    if (opening === '<%#' || /^\s*include\s+[^\s(]/.test(code)) continue;
    if (opening === '<%=' || opening === '<%-') {
      const end = inside.start + code.replace(/;\s*$/, '').length;
      collector.expression({ ...inside, end }, opening === '<%-' ? {} : undefined);
      collector.write(end + 1, ';');
    } else {
      collector.keep(inside);
      collector.write(inside.end, '\n');
    }
  }
  return collector.finish('javascript');
}

export function jsp(text: string): Embedding[] {
  const collector = new Collector(text);
  for (const { opening, inside, code, start } of percentTags(text)) {
    if (opening === '<%@') {
      for (const { index, 1: path } of code.matchAll(/\bimport="\s*([\w.*]+)/g))
        collector.write(inside.start + index, `import ${path};`);
    } else if (opening === '<%=') {
      collector.expression(inside, isTagAttribute(text, start) ? undefined : { byDefault: true });
      collector.write(inside.end + 1, ';');
    } else if (opening !== '<%--') {
      collector.keep(inside);
      collector.write(inside.end, '\n');
    }
  }
  return collector.finish('java');
}

/** What a library's tag is given, as in `<c:out value="…">`, is for that tag to print or not. */
export function isTagAttribute(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 1000), offset).replace(/<%[^]*?%>|\$\{[^{}]*\}/g, '');
  const tag = /<\w+:\w+\s[^<>]*$/.exec(before)?.[0];
  if (!tag) return false;
  const rest = /^(?:<%[^]*?%>|\$\{[^{}]*\}|[^>])*/.exec(text.slice(offset, offset + 1000))?.[0];
  return !/escapeXml=["']false/.test(tag + rest);
}

import { memo } from '../../core/memo.ts';
import { callsUpTo } from '../../frameworks/routes/routers.ts';
import type { Node, Program } from '../../languages/program.ts';
import { argumentsOf, methodCalledOn } from '../../semantic/expressions.ts';
import { statementOf } from '../../semantic/statements.ts';
import { child, receiverOf, walk } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';

/** A read, update or delete of one table, in SQL or through an ORM. */
export interface Query {
  node: Node;
  line: number;
  table: string;
  /** By the words of its name, each column that the filter mentions, as it is written. */
  columns: Map<string, string>;
  /** Part of the filter is built elsewhere. */
  isPartial: boolean;
}

const SQL = /^\s*(?:select\b[^]*?\bfrom|update|delete\s+from)\s+["`]?([\w.]+)[^]*?\bwhere\b([^]*)/i;
const FILTERS =
  /^(find(One|Many|First|Unique|All|_?[bB]y|_one)?(And\w+|OrThrow|OrFail)?!?|(update|delete|remove)(One|Many|_one|_many)?|destroy|count(Documents)?|exists|filter(_by)?|[wW]here|get|get_object_or_404|(First|Single)(OrDefault)?(Async)?)$/;
const NAMES_TABLE =
  /^(from|table|query|select|selectFrom|update|delete|deleteFrom|updateTable|get_object_or_404|knex|db)$/;

function sqlQuery(node: Node): Query[] {
  const [, table, filter] = SQL.exec((node.value ?? '').slice(0, 4000)) ?? [];
  if (!table || !filter) return [];
  const columns = [...filter.matchAll(/(\w+)["`]?\s*(?:=|in\b)/gi)].map(([, name = '']) => name);
  const isPartial = node.children.length > 0 || node.parent?.kind === 'binary' || /%[sv]/.test(filter);
  return [queryOf(node, table, columns, isPartial)];
}

function queryOf(node: Node, table: string, columns: string[], isPartial: boolean): Query {
  return { node, line: node.line, table, columns: new Map(columns.map((name) => [wordsOf(name), name])), isPartial };
}

function tableOf(calls: Node[], start: Node | undefined): string | undefined {
  const named = calls
    .flatMap((call) => (NAMES_TABLE.test(call.name ?? '') && child(call, 'argument')) || [])
    .findLast(({ kind }) => kind === 'name' || kind === 'string' || kind === 'member');
  if (named) return named.name ?? named.value;
  return (start?.kind === 'member' && /^(objects|query)$/.test(start.name ?? '') ? child(start, 'object') : start)
    ?.name;
}

/** The parts of a call that choose rows. */
function filterOf(call: Node): Node[] {
  const given = argumentsOf(call);
  const options = given[0]?.kind === 'map' ? given[0].children : [];
  const where = options.find(({ name }) => name === 'where');
  if (where) return [child(where, 'value') ?? where];
  if (options.some(({ name }) => /^(data|select|include|orderBy|order|columns)$/.test(name ?? ''))) return [];
  if (given[0]?.kind === 'map') return [given[0]];
  return /^(where|filter|first|single)/i.test(call.name ?? '') ? given : given.filter(({ kind }) => kind === 'pair');
}

function ormQuery(last: Node): Query[] {
  const calls = callsUpTo(last);
  const parts = calls.filter(({ name = '' }) => FILTERS.test(name)).flatMap(filterOf);
  const table = parts.length > 0 ? tableOf(calls, receiverOf(calls[0] ?? last)) : undefined;
  // In JavaScript, `filter` and `find` with a function are an array's.
  if (!table || (parts[0]?.kind === 'function' && last.program.language !== 'csharp')) return [];
  const columns: string[] = [];
  let isPartial = false;
  for (const part of parts) {
    isPartial ||= part.kind === 'name' && parts.length === 1;
    walk(part, (node) => {
      isPartial ||= node.op === '...' || node.op === '**' || node.op === '*' || /spread|splat/.test(node.syntax);
      const isFirst = node.role === 'left' || (node.role === 'argument' && child(node.parent, 'argument') === node);
      if (node.kind === 'pair' || (node.kind === 'member' && isFirst)) columns.push(node.name ?? '');
      else if (node.kind === 'string' && isFirst) columns.push(...(node.value?.match(/\w+(?=\s*(=|in\b|$))/gi) ?? []));
    });
  }
  return columns.length > 0 ? [queryOf(last, table, columns, isPartial)] : [];
}

/** A test of a file's text that spares the search. */
export const MAY_QUERY = /\b(where|find\w*|filter\w*|objects|get_object_or_404|(update|delete)(One|Many))\b/i;

export const queriesIn = memo((program: Program): Query[] =>
  [
    ...program.all('string').flatMap(sqlQuery),
    ...program.all('call').flatMap((call) => (methodCalledOn(call) ? [] : ormQuery(call))),
  ].sort((a, b) => a.node.start - b.node.start),
);

/** By its name, a column says whose a row is. */
export function namesOwner(column: string): boolean {
  return /^(\w+ )?(user|owner|author|tenant|team|org|organi[sz]ation|account|workspace|company|customer|project|group|household|shop|store|site)( id)?$/.test(
    column,
  );
}

/** Whether a function mentions a column's name or value. Declaring a parameter is no use of it. */
export function isUsedIn(routine: Node, column: string, place = routine): boolean {
  const thing = new RegExp(`\\b${column.replace(/ id$/, '').split(' ').at(-1)}s?\\b`);
  const body = child(routine, 'body') ?? statementOf(place);
  const code = codeOf(body).replace(/\b(const|let|var) \{?[\w\s,]*\}?\s*=.*/g, (line) => (/\(/.test(line) ? line : ''));
  return thing.test(wordsOf(code));
}

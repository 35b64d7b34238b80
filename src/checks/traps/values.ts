import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bounded } from '../../semantic/bounded.ts';
import { originOf } from '../../semantic/definitions.ts';
import { sidesOf, sizedBy, unwrap } from '../../semantic/expressions.ts';
import { type Type, isVague, typeOf } from '../../semantic/types.ts';

/** What sort of value an expression has, under one name in every language. JavaScript's `number` is a float. */
export type Sort = 'integer' | 'float' | 'string' | 'boolean' | 'list' | 'set' | 'map';

const BY_TYPE: [Sort, RegExp][] = [
  ['integer', /^(unsigned.*|(long )?(u?int(eger|\d+)?(_t)?|u?long|short)|[iu](\d+|size)|s?size_t)$/i],
  ['float', /^(number|float\d*|double|decimal|f32|f64)$/i],
  ['string', /^str(ing)?$/i],
  ['boolean', /^bool(ean)?$/i],
  ['list', /^((Readonly)?Array|(Array|Linked|Mutable|I)?List|list|Vec|vector)$/],
  ['set', /^((Readonly|Hash|Tree|LinkedHash|Mutable|I)?Set|set)$/],
  ['map', /^((Readonly|Hash|Tree|LinkedHash|Mutable)?Map|I?Dictionary|[dD]ict|map)$/],
];

/** Standard functions whose name tells their result. */
const BY_CALL: [Sort, RegExp][] = [
  ['integer', /^(int(32|64)?|intval|parse(Int|Long)|to(Int|Long)|to_i|Atoi|[iI]ndexOf|findIndex|currentTimeMillis)$/],
  ['float', /^(float(32|64)?|floatval|parse(Float|Double)|to(Double|Float)|to_f|Number|getTime)$/],
  [
    'string',
    /^(str|String|[tT]oString|to_s|stringify|dumps|toFixed|trim|strip|to(Lower|Upper)Case|substring|Sprintf)$/,
  ],
  ['list', /^(list|sorted|split|Array|[tT]oList|toArray)$/],
  ['set', /^set$/],
  ['map', /^(dict|defaultdict)$/],
];

function lookUp(table: [Sort, RegExp][], name = ''): Sort | undefined {
  return table.find(([, names]) => names.test(name))?.[0];
}

function sortOfArithmetic(node: Node): Sort | undefined {
  const [left, right] = sidesOf(node).map(sortOf);
  if (node.op === '+' && (left === 'string' || right === 'string')) return 'string';
  if (left === 'float' || right === 'float') return 'float';
  if (left !== 'integer' || right !== 'integer') return undefined;
  return node.op === '/' && traitsOf(node).integerDivision === 'exact' ? 'float' : 'integer';
}

export const sortOf = bounded<Node, Sort | undefined>(undefined, (node): Sort | undefined => {
  if (node.kind === 'number') return /^0x|^[\d_']+[ul]*$/i.test(node.value ?? '') ? 'integer' : 'float';
  if (node.kind === 'binary' && /^[-+*/%]$/.test(node.op ?? '')) return sortOfArithmetic(node);
  if (node.kind === 'list' && /^(set|dictionary)/.test(node.syntax))
    return node.syntax.startsWith('set') ? 'set' : 'map';
  if (node.syntax === 'dictionary') return 'map';
  if (sizedBy(node)) return 'integer';
  const origin = node.kind === 'cast' ? unwrap(node) : originOf(node);
  const type = typeOf(node);
  // The type of a literal is coarser than its sort.
  const isCoarse = origin !== node && node.kind !== 'cast' && /^(number|Array)$/.test(type?.name ?? '');
  if (type && !isVague(type)) return (isCoarse ? sortOf(origin) : undefined) ?? lookUp(BY_TYPE, type.name);
  if (origin !== node) return sortOf(origin);
  return node.kind === 'call' ? lookUp(BY_CALL, node.name) : undefined;
});

/** Such as `Array<number>`. */
export function spell(type: Type | undefined): string {
  if (!type) return '';
  return type.arguments.length > 0 ? `${type.name}<${type.arguments.map(spell).join()}>` : type.name;
}

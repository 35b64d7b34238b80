import { type Draft, type Shape, draft, inField, inRole, named, withRole, typeAt } from './draft.ts';
import { string } from './literals.ts';
import { as, leaf, withOperator } from './roles.ts';

const OPERATORS: Record<string, string> = { and: '&&', or: '||', not: '!', is: '==', 'is not': '!=', '<>': '!=' };

function spellOperator(node: Draft): void {
  node.op = OPERATORS[node.op?.toLowerCase() ?? ''] ?? node.op;
}

export const binary = as('binary', 'left=#0 right=*', spellOperator);
export const unary = as('unary', 'value=*', spellOperator);

export function member(roles: string): Shape {
  return as('member', roles, (node) => {
    if (node.op === '&.' || node.op === '?->') node.op = '?.';
  });
}

/** Any type that stands where an expression could, as in `new Foo()`, read as a name. */
function nameCallee(node: Draft): void {
  const callee = inRole(node, 'callee');
  if (callee?.kind === 'type') {
    callee.kind = 'name';
    callee.name = callee.value?.replace(/<[^]*/, '').trim();
  }
  // Some grammars put the type arguments inside the callee.
  const types = callee?.children.filter((child) => child.syntax === 'type_argument') ?? [];
  if (types.length > 0) node.children.splice(1, 0, ...types.map((type) => withRole('type', type)));
  node.name = callee?.name?.replace(/.*(\.|::|\\)/, '');
}

export function call(roles: string): Shape {
  return as('call', `type=@type_argument ${roles}`, nameCallee);
}

export function construction(roles: string): Shape {
  return withOperator('new', call(roles));
}

/** For grammars that put the receiver and the method's name straight into the call. */
export function methodCall(objectField: string, nameField: string, argumentFields: string): Shape {
  const toMember = member(`object=${objectField} name=${nameField}`);
  const toCall = call(`callee=#0 argument=${argumentFields}`);
  return (node, file) => {
    const [object, method] = [inField(node, objectField), inField(node, nameField)];
    if (object && method) {
      const callee = draft('member', 'member', { ...object, end: method.end, endLine: method.endLine }, [
        object,
        method,
      ]);
      callee.op = node.op;
      toMember(callee, file);
      node.children = [callee, ...node.children.filter((child) => child !== object && child !== method)];
    }
    node.op = undefined;
    return toCall(node, file);
  };
}

/** A keyword that acts like a function, such as `echo`. */
export function keywordCall(keyword: string): Shape {
  return (node) => {
    const callee = withRole('callee', named('name', keyword, { ...node, end: node.start, endLine: node.line }));
    node.children = [callee, ...node.children.map((child) => withRole('argument', child))];
    return Object.assign(node, { kind: 'call', name: keyword, op: undefined });
  };
}

/** A string that the language runs, as a call of the function that does the same. */
export function backticks(runner: string): Shape {
  const toCall = keywordCall(runner);
  return (node, file) => {
    node.children = [string({ ...node }, file)].flat();
    return toCall(node, file);
  };
}

/** The types between `<` and `>`, which only a call keeps. */
export const typeArguments = leaf((node, file) => {
  const types: Draft[] = [];
  let [start, depth] = [node.start + 1, 0];
  for (let at = start; at < node.end; at++) {
    const character = file.text.charAt(at);
    if (depth === 0 && (character === ',' || at === node.end - 1)) {
      const type = typeAt({ ...node, start, end: at }, file);
      if (at > start) types.push(Object.assign(type, { syntax: 'type_argument', value: type.value?.trim() }));
      start = at + 1;
    } else if ('<([{'.includes(character)) depth++;
    else if (')]}'.includes(character) || (character === '>' && !'=-'.includes(file.text.charAt(at - 1)))) depth--;
  }
  return types;
});

export const awaiting = as('await', 'value=*');
export const yielding = as('yield', 'value=*');

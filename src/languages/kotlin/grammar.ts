import type { Kind } from '../program.ts';
import * as s from '../shapes/index.ts';

// The grammar reads these keywords as names.
const KEYWORDS = new Map<string, Kind>([
  ['null', 'null'],
  ['true', 'boolean'],
  ['false', 'boolean'],
  ['break', 'break'],
  ['continue', 'continue'],
]);

const identifier = s.leaf((node, file) => {
  const keyword = KEYWORDS.get(s.text(node, file));
  return (keyword ? s.literal(keyword) : s.name)(node, file);
});

const string: s.Shape = (node, file) => {
  node.children.push(...s.mentionedNames(node, file, /(?<!\\)\$([A-Za-z_]\w*)/g));
  node.children.sort((a, b) => a.start - b.start);
  return s.string(node, file);
};

// Annotations, modifiers and default values stand beside their parameter.
const parameters: s.Shape = (node, file) => {
  const found: s.Draft[] = [];
  let annotations: s.Draft[] = [];
  for (const child of node.children) {
    if (child.kind === 'annotation') annotations.push(s.withRole('annotation', child));
    else if (child.kind !== 'parameter') found.at(-1)?.children.push(s.withRole('value', child));
    else {
      child.children.unshift(...annotations);
      annotations = [];
      if (/\bvararg\s/.test(file.text.slice(found.at(-1)?.end ?? node.start, child.start)))
        s.addModifiers(child, ['rest']);
      found.push(child);
    }
  }
  return found;
};

const plainFunction = s.as('function', 'name object parameter=:parameter type=:type body');

// A type before the name is what an extension extends.
const func: s.Shape = (node, file) => {
  const name = s.inField(node, 'name');
  node.children = node.children.map((child) => {
    if (child.kind !== 'type' || !name || child.start > name.start) return child;
    return Object.assign(s.named('parameter', 'this', child, [s.withRole('type', child)]), { field: 'object' });
  });
  return plainFunction(node, file);
};

const parameter = s.as('parameter', 'type=:type name=:name value=*', (node) => {
  if (node.modifiers.includes('val') || node.modifiers.includes('var')) s.addModifiers(node, ['property']);
});

const classOf: s.Shape = (node, file) => {
  const isObject = node.syntax !== 'class_declaration';
  const form = isObject
    ? 'object'
    : node.modifiers.includes('enum')
      ? 'enum'
      : node.op?.includes('interface')
        ? 'interface'
        : 'class';
  if (node.syntax === 'companion_object') s.addModifiers(node, ['static']);
  return s.classOf(form, 'name body=:block parameter=:parameter base')(node, file);
};

// What is passed to a base, or stands in for it, stays beside it.
const base: s.Shape = (node) => {
  const parts = node.children.flatMap((child) => (child.kind === 'other' ? child.children : child));
  return parts.map((part) => Object.assign(part, { field: part.kind === 'type' ? 'base' : undefined }));
};

// The grammar reads `break@outer` as the name `outer` under the label `break`.
const labelledExpression: s.Shape = (node, file) => {
  const jump = KEYWORDS.get(s.takeLabel(node) ?? '');
  return jump ? s.as(jump, 'name=#0')(node, file) : s.splice(node, file);
};

const subject: s.Shape = (node, file) => {
  if (!s.inField(node, 'target')) return s.spliceAs('value')(node, file);
  return Object.assign(s.declare('target type value=*')(node, file), { field: 'value' });
};

const lambda: s.Shape = (node, file) => {
  const statements = node.children.filter((child) => child.kind !== 'parameter');
  const declared = node.children.filter((child) => child.kind === 'parameter');
  const body = Object.assign(s.draft('block', 'block', node, statements), { field: 'body' });
  const implicit = s.named('parameter', 'it', { ...node, end: node.start, endLine: node.line });
  node.children = [...(declared.length > 0 ? declared : [implicit]), body];
  s.addModifiers(node, ['lambda']);
  return func(node, file);
};

const invocation = s.call('callee=#0 argument=*');

// In `f(a) { }` the grammar sees a call of a call.
const call: s.Shape = (node, file) => {
  const [inner, trailing] = node.children;
  if (inner?.kind === 'call' && trailing?.kind === 'function') node.children = [...inner.children, trailing];
  return invocation(node, file);
};

// The grammar may read `!a.b()` as `(!a).b()`.
function underPrefix(shape: s.Shape): s.Shape {
  return (node, file) => {
    const [prefix] = node.children;
    const [operand] = prefix?.kind === 'unary' && prefix.start === node.start ? prefix.children : [];
    if (!prefix || !operand || operand.start === prefix.start) return shape(node, file);
    const outer = { ...prefix, field: node.field, end: node.end, endLine: node.endLine };
    node.children[0] = s.withRole(undefined, operand);
    Object.assign(node, { start: operand.start, line: operand.line });
    outer.children = [shape(node, file)].flat().map((inner) => s.withRole('value', inner));
    return outer;
  };
}

const variable: s.Shape = (node) => {
  for (const child of node.children) child.field = child.kind === 'type' ? 'type' : 'target';
  return node.children;
};

export const grammar: s.Grammar = {
  source_file: s.as('file'),
  'block class_body enum_class_body': s.block,
  'parenthesized_expression value_arguments annotated_lambda interpolation primary_constructor': s.splice,
  'class_parameters delegation_specifiers property_delegate': s.splice,
  delegation_specifier: base,
  type_arguments: s.typeArguments,
  label: s.word((written) => written.replace('@', '')),
  labeled_expression: labelledExpression,
  package_header: s.packageLine,
  function_body: s.spliceAs('body'),
  when_subject: subject,
  'string_content escape_sequence type_parameters type_constraints': s.drop,
  identifier,
  'this_expression super_expression': s.word((written) => written.replace(/[@<].*/, '')),
  'user_type nullable_type function_type parenthesized_type': s.type,
  'modifiers parameter_modifiers': s.modifiers,
  'visibility_modifier function_modifier member_modifier class_modifier inheritance_modifier': s.modifier,
  'property_modifier parameter_modifier platform_modifier': s.modifier,
  'string_literal multiline_string_literal character_literal': string,
  'number_literal float_literal': s.literal('number'),
  collection_literal: s.list,
  value_argument: s.valueOrPair,
  import: s.pathImport(/import\s+(?<path>[\w.*]+)(?:\s+as\s+(?<alias>\w+))?/),
  'class_declaration object_declaration companion_object object_literal': classOf,
  type_alias: s.classOf('alias', 'name=#0 type=:type'),
  enum_entry: s.enumMember('target=#0 body=:block value=*'),
  'function_declaration anonymous_function getter setter': func,
  'secondary_constructor anonymous_initializer': s.withModifiers(
    'constructor',
    s.as('function', 'parameter=:parameter init=:call body=:block'),
  ),
  constructor_delegation_call: (node, file) =>
    s.keywordCall(/super|this/.exec(s.text(node, file))?.[0] ?? 'this')(node, file),
  lambda_literal: lambda,
  function_value_parameters: parameters,
  lambda_parameters: (node, file) =>
    node.children.flatMap((child) => (child.kind === 'type' ? [] : s.bareParameter(child, file))),
  'parameter class_parameter': parameter,
  annotation: s.annotation,
  variable_declaration: variable,
  multi_variable_declaration: s.as('list', 'drop=type', (node) => (node.field = 'target')),
  property_declaration: s.declare('target type=:type body=:function value=*'),
  assignment: s.assign('target=left value=right'),
  call_expression: underPrefix(call),
  navigation_expression: underPrefix(s.member('object=#0 name=#1')),
  index_expression: underPrefix(s.as('index', 'object=#0 key=*')),
  'binary_expression in_expression range_expression': s.binary,
  is_expression: s.as('binary', 'left right', (node) => (node.op = node.op === 'is' ? 'instanceof' : '!instanceof')),
  infix_expression: s.as('binary', 'left=#0 name=#1 right=#2', (node) => (node.op = node.name)),
  'unary_expression spread_expression': s.unary,
  as_expression: s.as('cast', 'value=left type=right'),
  if_expression: s.as('if', 'condition then=#1 else=#2'),
  for_statement: s.withLabel(s.eachLoop('target type body=#-1 value=*')),
  while_statement: s.withLabel(s.loop('condition body=*')),
  do_while_statement: s.withLabel(s.loop('condition body=*', 'do')),
  type_test: s.as('unary', 'type=*', (node) => (node.op = node.op === 'is' ? 'instanceof' : '!instanceof')),
  range_test: s.unary,
  when_expression: s.as('switch', 'value'),
  when_entry: s.as('case', 'condition'),
  try_expression: s.as('try', 'body=:block'),
  catch_block: s.callable('catch', 'parameter=:name type=:type body=:block'),
  finally_block: s.as('finally', 'body=:block'),
  return_expression: s.as('return', 'name=label value=*'),
  throw_expression: s.throwing,
};

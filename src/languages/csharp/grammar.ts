import * as s from '../shapes/index.ts';

const binding = s.member('object=condition name=#1');

// `a?.b` is a wrapper around `a` and `.b`.
const nullSafe: s.Shape = (node, file) => {
  node.op = '?.';
  return binding(node, file);
};

/** The parser was not shown the `?` of `?.`. */
const memberOrNullSafe: s.Shape = (node, file) => {
  const name = s.inField(node, 'name');
  const gap = file.text.slice(s.inField(node, 'expression')?.end ?? name?.start, name?.start);
  if (/\?\.\s*$/.test(gap)) node.op = '?.';
  return member(node, file);
};

const isPattern: s.Shape = (node, file) => {
  const pattern = s.inField(node, 'pattern');
  const negated = pattern?.syntax === 'negated_pattern';
  if (negated) node.children = [...node.children.slice(0, 1), ...pattern.children];
  // The grammar reads `a is null || b` as `a is (null || b)`.
  const [subject, tested] = node.children;
  if (subject && tested?.kind === 'binary' && (tested.op === '||' || tested.op === '&&')) {
    const [first, ...rest] = tested.children;
    const test = s.draft(
      'binary',
      node.syntax,
      { ...node, end: first?.end ?? node.end },
      first ? [subject, first] : [],
    );
    node.op = tested.op;
    node.children = [typeTest(test, negated, file), ...rest];
    return s.binary(node, file);
  }
  return typeTest(node, negated, file);
};

function typeTest(node: s.Draft, negated: boolean, file: s.Lowering): s.Draft {
  const isNull = node.children[1]?.kind === 'null';
  node.op = isNull ? (negated ? '!=' : '==') : negated ? '!instanceof' : 'instanceof';
  s.binary(node, file);
  return node;
}

const section = s.as('case', 'guard=@when_clause', (node, file) => {
  const label = node.children[0];
  if (label && s.text(node, file).startsWith('case')) label.role = 'condition';
  // Only a label with no statements runs on into the next.
  if (node.children.every((child) => child.role)) s.addModifiers(node, ['fallthrough']);
});

const guard: s.Shape = (node) => node.children.map((test) => Object.assign(test, { syntax: 'when_clause' }));

const using = s.leaf((node, file) => {
  const written =
    /^(?<global>global\s+)?using\s+(?<isStatic>static\s+)?(?:(?<alias>\w+)\s*=\s*)?(?:global::)?(?<path>[\w.]+)/;
  const { global, isStatic, alias, path = '' } = written.exec(s.text(node, file))?.groups ?? {};
  const imported = s.importOf(alias ?? '*', path, node);
  s.addModifiers(
    imported,
    [global, isStatic].flatMap((word) => word?.trim() ?? []),
  );
  return imported;
});

const func = s.callable(
  'function',
  'name parameter=parameter|parameters type=returns|type init=@constructor_initializer body=body|:block',
);

// The grammar leaves the type and name of `params T[] rest` loose in the list.
const parameters: s.Shape = (node, file) => {
  const [type, name] = [s.inField(node, 'type'), s.inField(node, 'name')];
  if (type && name) {
    const rest = s.named('parameter', name.name, s.spanning(type, name), [s.withRole('type', s.typeAt(type, file))]);
    s.addModifiers(rest, ['rest']);
    node.children = [...node.children.filter((child) => child.kind === 'parameter'), rest];
  }
  return s.parameters(node, file);
};

const baseList: s.Shape = (node, file) => {
  node.children = node.children.flatMap((child) => {
    if (child.syntax === 'primary_constructor_base_type') return child.children.slice(0, 1);
    // What is passed to the base's constructor follows a bracket.
    return /[:,]\s*$/.test(file.text.slice(node.start, child.start)) &&
      !s.text({ ...node, end: child.start }, file).match(/\([^)]*$/)
      ? child
      : [];
  });
  return s.bases()(node, file);
};

const toProperty = s.declare('target=name type body=accessors|body value');

// `int A => b` has a getter, not a first value.
const property: s.Shape = (node, file) => {
  node.children = node.children.map((child) => {
    if (child.field !== 'body') return child;
    const getter = s.draft('function', 'accessor_declaration', child, [s.withRole('body', child)]);
    return Object.assign(getter, { field: 'body', modifiers: ['get'] });
  });
  return toProperty(node, file);
};

// In `new { A = 1, b }` the grammar gives a flat run of names and values.
const anonymousObject = s.as('map', '', (node, file) => {
  const pairs: s.Draft[] = [];
  for (let at = 0; at < node.children.length; at++) {
    const [key, next] = node.children.slice(at, at + 2) as [s.Draft, s.Draft?];
    const isNamed = next && file.text.slice(key.end, next.start).trim() === '=';
    const value = isNamed ? (at++, next) : key;
    pairs.push(s.named('pair', key.name, s.spanning(key, value), [s.withRole('value', value)]));
  }
  node.children = pairs;
});

// `{ A = 1 }` sets a property of the new object.
const initializer: s.Shape = (node, file) => {
  const setters = node.children.filter((child) => child.kind === 'assign');
  for (const setter of setters) s.keyAndValue(setter, file);
  return s.as(setters.length > 0 ? 'map' : 'list')(node, file);
};

const sizedArray = s.construction('callee=type');
const newArray: s.Shape = (node, file) => {
  const items = node.children.find((child) => child.kind === 'list');
  return items ? Object.assign(items, { field: node.field }) : sizedArray(node, file);
};

// `G<T>` is a name, whose type arguments a call takes.
const genericName = s.leaf((node, file) => {
  const open = node.start + s.text(node, file).indexOf('<');
  node.children = [s.typeArguments({ ...node, start: open }, file)].flat();
  return Object.assign(node, { kind: 'name', name: file.text.slice(node.start, open).trim() });
});

const plainMember = s.member('object=expression name');
const member: s.Shape = (node, file) => {
  node.children.push(...(s.inField(node, 'name')?.children ?? []));
  return plainMember(node, file);
};

export const grammar: s.Grammar = {
  compilation_unit: s.as('file'),
  'block declaration_list enum_member_declaration_list': s.block,
  'expression_statement parenthesized_expression argument_list bracketed_argument_list switch_body': s.splice,
  'global_statement member_binding_expression constant_pattern attribute_list attribute_argument_list': s.splice,
  'interpolation accessor_list parenthesized_pattern type_pattern property_pattern_clause': s.splice,
  'positional_pattern_clause collection_element expression_element': s.splice,
  'declaration_pattern declaration_expression': s.typedBinding,
  recursive_pattern: s.as('map', 'type', (node) => s.bindNames(s.inField(node, 'name'), () => true)),
  'when_clause catch_filter_clause': guard,
  arrow_expression_clause: s.spliceAs('body'),
  'string_literal_content string_content escape_sequence interpolation_start interpolation_brace': s.drop,
  'interpolation_quote interpolation_format_clause type_parameter_list type_parameter_constraints_clause': s.drop,
  'identifier implicit_parameter this base': s.name,
  generic_name: genericName,
  base_list: baseList,
  'predefined_type implicit_type nullable_type array_type tuple_type qualified_name': s.type,
  modifier: s.modifier,
  'string_literal verbatim_string_literal interpolated_string_expression': s.string,
  'raw_string_literal character_literal': s.leaf(s.string),
  'integer_literal real_literal': s.literal('number'),
  boolean_literal: s.literal('boolean'),
  null_literal: s.literal('null'),
  initializer_expression: initializer,
  'tuple_expression tuple_pattern collection_expression': s.list,
  'argument attribute_argument subpattern': s.valueOrPair,
  anonymous_object_creation_expression: anonymousObject,
  'array_creation_expression implicit_array_creation_expression': newArray,
  using_directive: using,
  'namespace_declaration file_scoped_namespace_declaration': s.namespace,
  class_declaration: s.classOf('class'),
  struct_declaration: s.classOf('struct'),
  interface_declaration: s.classOf('interface'),
  record_declaration: s.classOf('record'),
  enum_declaration: s.classOf('enum', 'name body drop=base'),
  enum_member_declaration: s.enumMember('target=name value'),
  'property_declaration indexer_declaration event_declaration': property,
  'method_declaration local_function_statement accessor_declaration destructor_declaration': func,
  'operator_declaration conversion_operator_declaration': func,
  constructor_declaration: s.withModifiers('constructor', func),
  constructor_initializer: (node, file) => s.keywordCall(node.op?.includes('base') ? 'base' : 'this')(node, file),
  'lambda_expression anonymous_method_expression': s.withModifiers('lambda', func),
  parameter_list: parameters,
  parameter: s.parameter('target=name type value=*'),
  attribute: s.annotation,
  'variable_declaration local_declaration_statement field_declaration': s.declaration,
  variable_declarator: s.declare('target=#0 value=*'),
  assignment_expression: s.assign('target=left value=right'),
  invocation_expression: s.call('callee=function argument=arguments'),
  object_creation_expression: s.construction('callee=type argument=arguments|initializer'),
  implicit_object_creation_expression: s.construction('argument=*'),
  member_access_expression: memberOrNullSafe,
  conditional_access_expression: nullSafe,
  element_access_expression: s.as('index', 'object=expression key=subscript'),
  binary_expression: s.binary,
  is_pattern_expression: isPattern,
  prefix_unary_expression: s.unary,
  postfix_unary_expression: s.as('unary', 'value=*', (node) => (node.op = node.op === '!' ? '!!' : node.op)),
  'cast_expression as_expression': s.as('cast', 'type=type|right value=value|left'),
  await_expression: s.awaiting,
  'if_statement conditional_expression': s.conditional,
  'for_statement while_statement': s.loop('init=initializer condition update body'),
  do_statement: s.loop('condition body', 'do'),
  foreach_statement: s.eachLoop('type target=left value=right body'),
  switch_statement: s.breakableSwitch('value'),
  switch_section: section,
  switch_expression: s.as('switch', 'value=#0'),
  switch_expression_arm: s.as('case', 'drop=@discard guard=@when_clause condition=#0'),
  yield_statement: (node, file) => (node.children.length > 0 ? s.yielding : s.returning)(node, file),
  labeled_statement: s.labelled,
  try_statement: s.as('try', 'body'),
  catch_clause: s.as('catch', 'parameter=:parameter guard=@when_clause body'),
  catch_declaration: s.parameter('target=name type'),
  finally_clause: s.as('finally', 'body=:block'),
  'using_statement lock_statement': s.as('with', 'body=#-1 init=*'),
  return_statement: s.returning,
  'throw_statement throw_expression': s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
  goto_statement: s.as('goto', 'name=*'),
};

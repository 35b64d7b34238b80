import * as s from '../shapes/index.ts';

const func = s.callable('function', 'name parameter=parameter|parameters type body');

const rest = s.withModifiers('rest', s.parameter('target=name type=:type'));

const typeTest: s.Shape = (node, file) => {
  const [subject, type, bound] = node.children;
  if (subject && type && bound) {
    const pattern = s.typedBinding(s.draft('cast', 'type_pattern', s.spanning(type, bound), [type, bound]), file);
    node.children = [subject, pattern].flat();
  }
  return s.binary(node, file);
};

const cases = 'guard=@guard condition';

// `new String[] { a }` is its list, and `new int[3]` a construction.
const sizedArray = s.construction('callee=type drop=@dimensions argument=dimensions');
const newArray: s.Shape = (node, file) => {
  const items = s.inField(node, 'value');
  return items ? Object.assign(items, { field: node.field }) : sizedArray(node, file);
};

const constant: s.Shape = (node, file) => {
  const values = node.children.filter((child) => child.field === 'arguments');
  const [first, last] = [values[0], values.at(-1)];
  if (first && last) {
    const list = Object.assign(s.draft('list', 'argument_list', s.spanning(first, last), values), { field: 'value' });
    node.children = node.children.flatMap((child) => (child === first ? list : values.includes(child) ? [] : child));
  }
  return s.enumMember('target=name value body')(node, file);
};

export const grammar: s.Grammar = {
  program: s.as('file'),
  'block class_body interface_body enum_body constructor_body annotation_type_body': s.block,
  static_initializer: s.block,
  'expression_statement parenthesized_expression argument_list switch_block resource_specification': s.splice,
  'enum_body_declarations annotation_argument_list type_list pattern record_pattern_body dimensions_expr': s.splice,
  'superclass extends_interfaces': s.bases(),
  super_interfaces: s.bases('implements'),
  guard: (node) => node.children.map((test) => Object.assign(test, { syntax: 'guard' })),
  'type_pattern record_pattern_component': s.typedBinding,
  record_pattern: s.as('list', 'type=#0'),
  type_arguments: s.typeArguments,
  switch_label: s.spliceAs('condition'),
  'string_fragment multiline_string_fragment escape_sequence type_parameters throws permits': s.drop,
  'identifier scoped_identifier this super': s.name,
  'type_identifier scoped_type_identifier generic_type array_type integral_type floating_point_type': s.type,
  'boolean_type void_type catch_type': s.type,
  modifiers: s.modifiers,
  'string_literal character_literal': s.string,
  'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal': s.literal('number'),
  decimal_floating_point_literal: s.literal('number'),
  'true false': s.literal('boolean'),
  null_literal: s.literal('null'),
  'array_initializer element_value_array_initializer': s.list,
  array_creation_expression: newArray,
  package_declaration: s.packageLine,
  element_value_pair: s.keyAndValue,
  import_declaration: s.pathImport(/import\s+(?<words>static\s+)?(?<path>[\w.*]+)/),
  class_declaration: s.classOf('class'),
  'interface_declaration annotation_type_declaration': s.classOf('interface'),
  enum_declaration: s.classOf('enum'),
  record_declaration: s.classOf('record'),
  enum_constant: constant,
  method_declaration: func,
  'constructor_declaration compact_constructor_declaration': s.withModifiers('constructor', func),
  lambda_expression: s.withModifiers('lambda', func),
  'formal_parameters inferred_parameters': s.parameters,
  'formal_parameter catch_formal_parameter': s.parameter('target=name type=:type'),
  spread_parameter: (node, file) => {
    node.children = node.children.flatMap((child) => (child.kind === 'assign' ? child.children : child));
    return rest(node, file);
  },
  'annotation marker_annotation': s.annotation,
  'local_variable_declaration field_declaration constant_declaration': s.declaration,
  'variable_declarator resource': s.declare('target=name type value'),
  assignment_expression: s.assign('target=left value=right'),
  method_invocation: s.methodCall('object', 'name', 'arguments'),
  'object_creation_expression explicit_constructor_invocation': s.construction(
    'callee=type|constructor argument=arguments',
  ),
  field_access: s.member('object name=field'),
  array_access: s.as('index', 'object=array key=index'),
  method_reference: s.withOperator('::', s.member('object=#0 name=#1')),
  class_literal: s.as('member', 'object=#0', (node) => (node.name = 'class')),
  binary_expression: s.binary,
  instanceof_expression: typeTest,
  'unary_expression update_expression': s.unary,
  cast_expression: s.as('cast', 'type value'),
  'if_statement ternary_expression': s.conditional,
  'for_statement while_statement': s.loop('init condition update body'),
  do_statement: s.loop('condition body', 'do'),
  enhanced_for_statement: s.eachLoop('type target=name value body'),
  switch_expression: s.breakableSwitch('value=condition'),
  switch_block_statement_group: s.fallingCase(cases),
  switch_rule: s.as('case', cases),
  'try_statement try_with_resources_statement': s.as('try', 'init=resources body'),
  catch_clause: s.callable('catch', 'parameter=:parameter body'),
  finally_clause: s.as('finally', 'body=:block'),
  synchronized_statement: s.as('with', 'body init=*'),
  assert_statement: s.keywordCall('assert'),
  return_statement: s.returning,
  throw_statement: s.throwing,
  labeled_statement: s.labelled,
  yield_statement: s.withOperator('yield', s.as('break', 'value=*')),
  break_statement: s.breaking,
  continue_statement: s.continuing,
};

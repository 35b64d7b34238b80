import * as s from '../shapes.ts';

const binding = s.member('object=condition name=#1');

// `a?.b` is a wrapper around `a` and `.b`.
const nullSafe: s.Shape = (node, file) => {
  node.op = '?.';
  return binding(node, file);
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
  node.op = node.children[1]?.kind !== 'null' ? 'instanceof' : negated ? '!=' : '==';
  s.binary(node, file);
  return node;
}

const section = s.as('case', '', (node, file) => {
  const label = node.children[0];
  if (label && s.text(node, file).startsWith('case')) label.role = 'condition';
});

export const csharp: s.Grammar = {
  compilation_unit: s.as('file'),
  'block declaration_list': s.block,
  'expression_statement parenthesized_expression argument_list bracketed_argument_list switch_body': s.splice,
  'global_statement member_binding_expression constant_pattern attribute_list attribute_argument_list': s.splice,
  'interpolation attribute_argument': s.splice,
  arrow_expression_clause: s.spliceAs('body'),
  'string_literal_content string_content escape_sequence interpolation_start interpolation_brace': s.drop,
  'interpolation_quote interpolation_format_clause type_parameter_list type_parameter_constraints_clause': s.drop,
  'identifier implicit_parameter this base': s.name,
  generic_name: s.word((written) => written.replace(/<[^]*/, '')),
  'predefined_type implicit_type nullable_type array_type tuple_type qualified_name base_list': s.type,
  modifier: s.modifier,
  'string_literal verbatim_string_literal interpolated_string_expression': s.string,
  'raw_string_literal character_literal': s.leaf(s.string),
  'integer_literal real_literal': s.literal('number'),
  boolean_literal: s.literal('boolean'),
  null_literal: s.literal('null'),
  'initializer_expression tuple_expression tuple_pattern collection_expression': s.list,
  argument: s.valueOrPair,
  using_directive: s.pathImport(/using\s+(?:static\s+)?(?:(?<alias>\w+)\s*=\s*)?(?<path>[\w.]+)/),
  'class_declaration struct_declaration interface_declaration record_declaration': s.as(
    'class',
    'name body base=:type',
  ),
  'method_declaration constructor_declaration local_function_statement lambda_expression accessor_declaration':
    s.callable('function', 'name parameter=parameter|parameters type=returns|type body'),
  parameter_list: s.parameters,
  parameter: s.parameter('target=name type value=*'),
  attribute: s.annotation,
  'variable_declaration local_declaration_statement field_declaration': s.declaration,
  variable_declarator: s.declare('target=#0 value=*'),
  assignment_expression: s.assign('target=left value=right'),
  invocation_expression: s.call('callee=function argument=arguments'),
  object_creation_expression: s.construction('callee=type argument=arguments|initializer'),
  member_access_expression: s.member('object=expression name'),
  conditional_access_expression: nullSafe,
  element_access_expression: s.as('index', 'object=expression key=subscript'),
  binary_expression: s.binary,
  is_pattern_expression: isPattern,
  prefix_unary_expression: s.unary,
  postfix_unary_expression: s.as('unary', 'value=*', (node) => (node.op = node.op === '!' ? '!!' : node.op)),
  'cast_expression as_expression': s.as('cast', 'type=type|right value=value|left'),
  await_expression: s.awaiting,
  'if_statement conditional_expression': s.conditional,
  'for_statement while_statement do_statement': s.as('loop', 'init=initializer condition update body'),
  foreach_statement: s.as('loop', 'type target=left value=right body'),
  switch_statement: s.as('switch', 'value'),
  switch_section: section,
  try_statement: s.as('try', 'body'),
  catch_clause: s.as('catch', 'parameter=:parameter body'),
  catch_declaration: s.parameter('target=name type'),
  finally_clause: s.as('finally', 'body=:block'),
  'using_statement lock_statement': s.as('with', 'body=#-1 init=*'),
  return_statement: s.returning,
  'throw_statement throw_expression': s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
  goto_statement: s.as('goto', 'name=*'),
};

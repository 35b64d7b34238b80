import * as s from '../shapes.ts';

const echo = s.keywordCall('echo');

const statement: s.Shape = (node, file) =>
  (/<\?=\s*$/.test(file.text.slice(Math.max(0, node.start - 16), node.start)) ? echo : s.splice)(node, file);

const array: s.Shape = (node, file) =>
  (node.children.some((child) => child.kind === 'pair') ? map : s.list)(node, file);
const map = s.as('map');

export const php: s.Grammar = {
  program: s.as('file'),
  'compound_statement declaration_list colon_block': s.block,
  expression_statement: statement,
  'parenthesized_expression arguments else_clause switch_block sequence_expression heredoc_body by_ref': s.splice,
  'error_suppression_expression namespace_use_declaration attribute_list attribute_group': s.splice,
  'string_content escape_sequence heredoc_start heredoc_end nowdoc_body php_tag text text_interpolation': s.drop,
  'anonymous_function_use_clause empty_statement': s.drop,
  'name relative_scope': s.name,
  qualified_name: s.word((written) => written.replace(/^\\/, '')),
  variable_name: s.word((written) => (written === '$this' ? 'this' : written)),
  'named_type primitive_type optional_type union_type cast_type type_list base_clause class_interface_clause': s.type,
  'visibility_modifier static_modifier final_modifier abstract_modifier readonly_modifier': s.modifier,
  'string encapsed_string heredoc nowdoc': s.string,
  'integer float': s.literal('number'),
  boolean: s.literal('boolean'),
  null: s.literal('null'),
  'array_creation_expression list_literal': array,
  'argument array_element_initializer pair': s.valueOrPair,
  namespace_use_clause: s.pathImport(/(?<path>[\w\\]+)(?:\s+as\s+(?<alias>\w+))?/),
  'class_declaration trait_declaration interface_declaration': s.as('class', 'name body base=:type'),
  'function_definition method_declaration anonymous_function arrow_function': s.callable(
    'function',
    'name parameter type=return_type body',
  ),
  formal_parameters: s.parameters,
  'simple_parameter variadic_parameter property_promotion_parameter': s.parameter(
    'target=name type value=default_value',
  ),
  attribute: s.annotation,
  property_declaration: s.declaration,
  property_element: s.declare('target=name value=default_value'),
  'assignment_expression augmented_assignment_expression reference_assignment_expression':
    s.assign('target=left value=right'),
  function_call_expression: s.call('callee=function argument=arguments'),
  'member_call_expression nullsafe_member_call_expression': s.methodCall('object', 'name', 'arguments'),
  scoped_call_expression: s.methodCall('scope', 'name', 'arguments'),
  object_creation_expression: s.construction('callee=#0 argument=*'),
  'echo_statement print_intrinsic': echo,
  'include_expression include_once_expression require_expression require_once_expression': s.keywordCall('include'),
  exit_statement: s.keywordCall('exit'),
  shell_command_expression: s.backticks('shell_exec'),
  'member_access_expression nullsafe_member_access_expression': s.member('object=#0 name=#1'),
  'scoped_property_access_expression class_constant_access_expression': s.member('object=#0 name=#1'),
  subscript_expression: s.as('index', 'object=#0 key=#1'),
  binary_expression: s.binary,
  'unary_op_expression update_expression variadic_unpacking': s.unary,
  cast_expression: s.as('cast', 'type value'),
  'if_statement else_if_clause conditional_expression': s.branches('condition then=body else=alternative'),
  'for_statement while_statement do_statement': s.as('loop', 'init=initialize condition update body'),
  foreach_statement: s.as('loop', 'value=#0 target=#1 body=*'),
  switch_statement: s.as('switch', 'value=condition'),
  'case_statement default_statement': s.as('case', 'condition=value'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.callable('catch', 'parameter=name type body'),
  finally_clause: s.as('finally', 'body'),
  return_statement: s.returning,
  throw_expression: s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
};

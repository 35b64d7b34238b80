import type { ClassForm } from '../program.ts';
import * as s from '../shapes/index.ts';

const echo = s.keywordCall('echo');

const statement: s.Shape = (node, file) =>
  (/<\?=\s*$/.test(file.text.slice(Math.max(0, node.start - 16), node.start)) ? echo : s.splice)(node, file);

const array: s.Shape = (node, file) =>
  (node.children.some((child) => child.kind === 'pair') ? map : s.list)(node, file);
const map = s.as('map');

const func = s.callable('function', 'name parameter capture type=return_type body');
const parameter = s.parameter('target=name type value=default_value');

// In `use A\{B, C}` each clause continues the prefix.
const imports: s.Shape = (node, file) => {
  const prefix = node.children[0]?.syntax === 'namespace_name' ? `${node.children[0].name}\\` : '';
  const words = /^use\s+(function|const)\s/.exec(s.text(node, file))?.slice(1) ?? [];
  return node.children
    .filter((child) => child.syntax === 'namespace_use_clause')
    .map((clause) => {
      const [path, alias] = clause.children;
      const binding = s.pathOf(prefix + (path?.name ?? ''), alias?.name, clause);
      s.addModifiers(binding, words);
      return binding;
    });
};

// A trait that the body uses is a base.
function classOf(form: ClassForm): s.Shape {
  const toClass = s.classOf(form, 'name body base drop=:type');
  return (node, file) => {
    const body = s.inField(node, 'body');
    const traits = body?.children.filter((child) => child.field === 'base') ?? [];
    if (body) body.children = body.children.filter((child) => child.field !== 'base');
    node.children.splice(-1, 0, ...traits);
    return toClass(node, file);
  };
}

export const grammar: s.Grammar = {
  program: s.as('file'),
  'compound_statement declaration_list enum_declaration_list colon_block': s.block,
  expression_statement: statement,
  'parenthesized_expression arguments else_clause switch_block sequence_expression heredoc_body by_ref': s.splice,
  'error_suppression_expression namespace_use_group attribute_list attribute_group match_block match_condition_list':
    s.splice,
  anonymous_function_use_clause: s.spliceAs('capture'),
  'base_clause use_declaration': s.bases(),
  class_interface_clause: s.bases('implements'),
  'string_content escape_sequence heredoc_start heredoc_end nowdoc_body php_tag text text_interpolation': s.drop,
  'empty_statement use_list': s.drop,
  'name relative_scope namespace_name': s.name,
  qualified_name: s.word((written) => written.replace(/^\\/, '')),
  variable_name: s.word((written) => (written === '$this' ? 'this' : written)),
  'named_type primitive_type optional_type union_type cast_type type_list intersection_type': s.type,
  'visibility_modifier static_modifier final_modifier abstract_modifier readonly_modifier': s.modifier,
  reference_modifier: s.leaf((node) => Object.assign(node, { syntax: 'modifier', modifiers: ['ref'] })),
  'string encapsed_string heredoc nowdoc': s.string,
  'integer float': s.literal('number'),
  boolean: s.literal('boolean'),
  null: s.literal('null'),
  'array_creation_expression list_literal': array,
  'argument array_element_initializer pair': s.valueOrPair,
  namespace_definition: s.namespace,
  namespace_use_declaration: imports,
  'class_declaration anonymous_class': classOf('class'),
  trait_declaration: classOf('trait'),
  interface_declaration: classOf('interface'),
  enum_declaration: classOf('enum'),
  enum_case: s.enumMember('target=name value'),
  function_definition: func,
  method_declaration: s.constructorNamed('__construct', func),
  'anonymous_function arrow_function': s.withModifiers('lambda', func),
  formal_parameters: s.parameters,
  simple_parameter: parameter,
  variadic_parameter: s.withModifiers('rest', parameter),
  property_promotion_parameter: s.withModifiers('property', parameter),
  global_declaration: s.globals('global'),
  attribute: s.annotation,
  'property_declaration const_declaration function_static_declaration': s.declaration,
  'const_element static_variable_declaration': s.declare('target=#0 value=#1'),
  property_element: s.declare('target=name value=default_value'),
  'assignment_expression augmented_assignment_expression': s.assign('target=left value=right'),
  reference_assignment_expression: s.as('assign', 'target=left value=right', (node) => void (node.op = '=')),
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
  yield_expression: s.yielding,
  'for_statement while_statement': s.loop('init=initialize condition update body'),
  do_statement: s.loop('condition body', 'do'),
  foreach_statement: s.loop('value=#0 target=#1 body=*'),
  switch_statement: s.breakableSwitch('value=condition'),
  'case_statement default_statement': s.fallingCase('condition=value'),
  match_expression: s.as('switch', 'value=condition'),
  'match_conditional_expression match_default_expression': s.as('case', 'condition=conditional_expressions'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.callable('catch', 'parameter=name type body'),
  finally_clause: s.as('finally', 'body'),
  return_statement: s.returning,
  throw_expression: s.throwing,
  named_label_statement: s.labelled,
  goto_statement: s.as('goto', 'name=*'),
  break_statement: s.breaking,
  continue_statement: s.continuing,
};

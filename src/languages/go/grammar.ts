import * as s from '../shapes.ts';

const imported = s.leaf((node, file) => {
  const [, alias, path = ''] = /^(\w+)?\W*?["`](.*)["`]/.exec(s.text(node, file)) ?? [];
  const unversioned = path.replace(/[/.]v\d+$/, '');
  return s.importOf(alias ?? unversioned.replace(/.*\//, ''), unversioned, node);
});

// `a, b string` declares two parameters.
const parameters: s.Shape = (node, file) => {
  const type = s.inField(node, 'type');
  const names = node.children.filter((child) => child.field === 'name');
  return (names.length > 0 ? names : [node]).map((name) => {
    const typed = type ? [{ ...type, kind: 'type' as const, role: 'type' as const, value: s.text(type, file) }] : [];
    return s.named('parameter', name.name, name, typed);
  });
};

const short = s.declare('target=left value=right');
const loop = s.as('loop', 'init=initializer update target=left value=right body condition=*');

export const go: s.Grammar = {
  source_file: s.as('file'),
  block: s.block,
  'expression_statement parenthesized_expression argument_list statement_list parameter_list literal_element': s.splice,
  'import_declaration import_spec_list var_declaration const_declaration var_spec_list literal_value': s.splice,
  'interpreted_string_literal_content raw_string_literal_content escape_sequence type_arguments': s.drop,
  'type_parameter_list empty_statement': s.drop,
  'identifier field_identifier package_identifier blank_identifier': s.name,
  'type_identifier qualified_type pointer_type slice_type array_type map_type channel_type function_type': s.type,
  'generic_type struct_type interface_type': s.type,
  'interpreted_string_literal raw_string_literal rune_literal': s.string,
  'int_literal float_literal': s.literal('number'),
  'true false': s.literal('boolean'),
  nil: s.literal('null'),
  expression_list: s.commaList,
  composite_literal: s.as('map', 'type'),
  keyed_element: s.keyAndValue,
  import_spec: imported,
  'function_declaration method_declaration func_literal': s.as(
    'function',
    'name object=receiver parameter=parameters type=result body',
  ),
  'parameter_declaration variadic_parameter_declaration': parameters,
  'short_var_declaration receive_statement': short,
  'var_spec const_spec': s.declare('target=name type value'),
  assignment_statement: s.assign('target=left value=right'),
  call_expression: s.call('callee=function argument=arguments'),
  selector_expression: s.member('object=operand name=field'),
  'index_expression slice_expression': s.as('index', 'object=operand key=*'),
  binary_expression: s.binary,
  'unary_expression inc_statement dec_statement variadic_argument': s.unary,
  'type_assertion_expression type_conversion_expression': s.as('cast', 'type value=operand'),
  if_statement: s.conditional,
  'for_clause range_clause': s.splice,
  for_statement: loop,
  'expression_switch_statement type_switch_statement select_statement': s.as('switch', 'init=initializer value'),
  'expression_case type_case communication_case default_case': s.as('case', 'condition=value|type|communication'),
  defer_statement: s.as('defer', 'value=*'),
  return_statement: s.returning,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
  goto_statement: s.as('goto', 'name=*'),
};

import * as s from '../shapes.ts';

function bindings(node: s.Draft, prefix: string, file: s.Lowering): s.Draft[] {
  const dotted = (part: s.Draft | undefined): string => (part ? s.text(part, file).replaceAll('::', '.') : '');
  if (node.syntax === 'scoped_use_list' || node.syntax === 'use_list') {
    const path = s.inField(node, 'path');
    const inner = path ? `${prefix}${dotted(path)}.` : prefix;
    return node.children.filter((child) => child !== path).flatMap((child) => bindings(child, inner, file));
  }
  const alias = s.inField(node, 'alias');
  const path = (prefix + dotted(alias ? node.children[0] : node)).replace(/\.self$/, '');
  return [s.importOf(alias?.name ?? path.replace(/.*\./, ''), path, node)];
}

const invocation = s.call('callee=#0 argument=*');

// A macro's input is only tokens, so its names and strings stand for its arguments.
const macro: s.Shape = (node, file) => {
  const [callee, ...tokens] = node.children;
  if (callee) callee.name = `${callee.name}!`;
  for (const token of tokens) {
    if (token.kind === 'string') token.children = s.mentionedNames(token, file, /(?<!\{)\{([a-z_]\w*)[:}]/g);
  }
  return invocation(node, file);
};

export const rust: s.Grammar = {
  source_file: s.annotatedItems('file'),
  'block declaration_list': s.annotatedItems('block'),
  'expression_statement parenthesized_expression arguments else_clause match_block token_tree': s.splice,
  'generic_function field_initializer_list': s.splice,
  'string_content escape_sequence type_arguments type_parameters where_clause empty_statement macro_definition': s.drop,
  'identifier field_identifier crate super': s.name,
  self: s.self,
  'type_identifier scoped_type_identifier generic_type primitive_type reference_type pointer_type tuple_type': s.type,
  'array_type unit_type abstract_type dynamic_type': s.type,
  'visibility_modifier function_modifiers mutable_specifier': s.modifier,
  'string_literal raw_string_literal char_literal': s.string,
  'integer_literal float_literal': s.literal('number'),
  boolean_literal: s.literal('boolean'),
  'array_expression tuple_expression tuple_pattern slice_pattern': s.list,
  'tuple_struct_pattern struct_pattern': s.as('list', 'type'),
  struct_expression: s.as('map', 'type=name'),
  field_initializer: s.keyAndValue,
  'shorthand_field_initializer shorthand_field_identifier': s.shorthandPair,
  use_declaration: (node, file) => node.children.flatMap((child) => bindings(child, '', file)),
  'impl_item trait_item mod_item': s.as('class', 'name=type|name base=trait body'),
  'function_item closure_expression': s.callable('function', 'name parameter type=return_type body'),
  'parameters closure_parameters': s.parameters,
  parameter: s.parameter('target=pattern type'),
  self_parameter: s.self,
  attribute_item: s.annotation,
  'let_declaration let_condition const_item static_item': s.declare('target=pattern|name type value else=alternative'),
  'assignment_expression compound_assignment_expr': s.assign('target=left value=right'),
  call_expression: s.call('callee=function argument=arguments'),
  macro_invocation: macro,
  'field_expression scoped_identifier': s.member('object=value|path name=field|name'),
  index_expression: s.as('index', 'object=#0 key=#1'),
  'binary_expression range_expression': s.binary,
  let_chain: s.withOperator('&&', s.binary),
  'unary_expression reference_expression try_expression': s.unary,
  type_cast_expression: s.as('cast', 'type value'),
  await_expression: s.awaiting,
  if_expression: s.conditional,
  'for_expression while_expression loop_expression': s.as('loop', 'target=pattern value condition body'),
  match_expression: s.as('switch', 'value'),
  match_arm: s.as('case', 'condition=pattern'),
  return_expression: s.returning,
  break_expression: s.as('break'),
  continue_expression: s.as('continue'),
};

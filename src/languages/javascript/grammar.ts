import * as s from '../shapes.ts';

const func = s.callable('function', 'name parameter type=return_type body');

const imports: s.Shape = (node) => {
  const module = s.inField(node, 'source')?.value ?? '';
  const bound = node.children.filter((child) => child.field !== 'source');
  if (bound.length === 0) return s.importOf(undefined, module, node);
  return bound.map((binding) => {
    if (binding.kind === 'import') return binding;
    const [original, alias = original] = binding.syntax === 'import_specifier' ? binding.children : [];
    const part = original?.name && original.name !== 'default' ? `.${original.name}` : '';
    return s.importOf((alias ?? binding).name, module + part, binding);
  });
};

const exported: s.Shape = (node) => {
  for (const child of node.children) s.addModifiers(child, node.modifiers);
  return node;
};

const nullSafe =
  (shape: s.Shape): s.Shape =>
  (node, file) => {
    if (s.inField(node, 'optional_chain')) node.op = '?.';
    return shape(node, file);
  };

const invocation = nullSafe(s.call('drop=optional_chain callee=function argument=arguments'));

/** JavaScript, TypeScript and their JSX forms. */
export const javascript: s.Grammar = {
  program: s.as('file'),
  statement_block: s.block,
  class_body: s.annotatedItems('block'),
  'expression_statement parenthesized_expression else_clause arguments template_substitution jsx_expression': s.splice,
  'switch_body import_clause named_imports namespace_import class_heritage': s.splice,
  'string_fragment escape_sequence jsx_text jsx_closing_element type_arguments type_parameters empty_statement': s.drop,
  'identifier property_identifier private_property_identifier this super import': s.name,
  type_annotation: s.leaf(s.as('type', '', (node, file) => (node.value = s.text(node, file).slice(1).trim()))),
  'type_identifier generic_type union_type predefined_type type_alias_declaration': s.type,
  'interface_declaration index_signature': s.type,
  'accessibility_modifier override_modifier': s.modifier,
  'string template_string': s.string,
  regex: s.leaf(
    s.as('regex', '', (node, file) => {
      const written = s.text(node, file);
      const close = written.lastIndexOf('/');
      Object.assign(node, { value: written.slice(1, close), op: written.slice(close + 1) });
    }),
  ),
  number: s.literal('number'),
  'true false': s.literal('boolean'),
  'null undefined': s.literal('null'),
  'array array_pattern': s.list,
  'object object_pattern': s.as('map'),
  'pair pair_pattern': s.pair('key value'),
  jsx_attribute: s.keyAndValue,
  'shorthand_property_identifier shorthand_property_identifier_pattern': s.shorthandPair,
  import_statement: imports,
  import_require_clause: (node) => s.importOf(node.children[0]?.name, s.inField(node, 'source')?.value ?? '', node),
  export_statement: exported,
  'class_declaration abstract_class_declaration class': s.as('class', 'name body base=*'),
  'function_declaration function_expression generator_function generator_function_declaration': func,
  'arrow_function method_definition': func,
  formal_parameters: s.parameters,
  'required_parameter optional_parameter': s.parameter('target=pattern type value'),
  decorator: s.annotation,
  'lexical_declaration variable_declaration': s.declaration,
  'variable_declarator public_field_definition field_definition': s.declare('target=name|property type value'),
  'assignment_pattern object_assignment_pattern': s.declare('target=left value=right'),
  'assignment_expression augmented_assignment_expression': s.assign('target=left value=right'),
  call_expression: invocation,
  new_expression: s.construction('callee=constructor argument=arguments'),
  member_expression: nullSafe(s.member('drop=optional_chain object name=property')),
  subscript_expression: nullSafe(s.as('index', 'drop=optional_chain object key=index')),
  binary_expression: s.binary,
  'unary_expression update_expression spread_element rest_pattern': s.unary,
  non_null_expression: s.withOperator('!!', s.unary),
  'as_expression satisfies_expression': s.as('cast', 'value=#0 type=*'),
  await_expression: s.awaiting,
  'if_statement ternary_expression': s.conditional,
  'for_statement while_statement do_statement': s.as('loop', 'init=initializer condition update=increment body'),
  for_in_statement: s.as('loop', 'target=left value=right body'),
  switch_statement: s.as('switch', 'value'),
  'switch_case switch_default': s.as('case', 'condition=value'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.callable('catch', 'parameter type body'),
  finally_clause: s.as('finally', 'body'),
  return_statement: s.returning,
  throw_statement: s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
};

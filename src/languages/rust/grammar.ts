import * as s from '../shapes/index.ts';

function bindings(node: s.Draft, prefix: string, file: s.Lowering): s.Draft[] {
  const dotted = (part: s.Draft | undefined): string => (part ? s.text(part, file).replaceAll('::', '.') : '');
  if (node.syntax === 'scoped_use_list' || node.syntax === 'use_list') {
    const path = s.inField(node, 'path');
    const inner = path ? `${prefix}${dotted(path)}.` : prefix;
    return node.children.filter((child) => child !== path).flatMap((child) => bindings(child, inner, file));
  }
  const alias = s.inField(node, 'alias');
  const path = (prefix + dotted(alias ? node.children[0] : node)).replace(/\.self$/, '');
  return [s.pathOf(path, alias?.name, node)];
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

const plainCall = s.call('callee=function argument=arguments');

/** The parser was not shown the `!` of a formatting macro. */
const callOrMacro: s.Shape = (node, file) => {
  if (file.text[node.children[0]?.end ?? -1] !== '!') return plainCall(node, file);
  // `name = value` only names an argument.
  node.children = node.children.map((child) => (child.kind === 'assign' && s.inRole(child, 'value')) || child);
  return macro(node, file);
};

const imports: s.Shape = (node, file) => {
  const bound = node.children.flatMap((child) => bindings(child, '', file));
  for (const binding of bound) s.addModifiers(binding, node.modifiers);
  return bound;
};

const module: s.Shape = (node, file) => {
  s.namespace(node, file);
  return Object.assign(node, { op: s.inRole(node, 'body') ? undefined : 'file' });
};

const implementation: s.Shape = (node, file) => {
  s.classOf('impl', 'name=type base=trait body')(node, file);
  return Object.assign(node, { name: node.name?.replace(/<[^]*/, '').replace(/.*(::|[&\s])/, '') });
};

// A tuple's fields are named by their place.
const tupleFields = s.as('block', '', (node, file) => {
  node.children = node.children
    .filter((child) => child.field === 'type')
    .map((type, place) => {
      const parts = [
        s.withRole('target', s.named('name', String(place), type)),
        s.withRole('type', s.typeAt(type, file)),
      ];
      return Object.assign(s.draft('assign', 'field_declaration', type, parts), { op: '=', declares: true });
    });
});

const func = s.callable('function', 'name parameter type=return_type body');

const arm: s.Shape = (node, file) => {
  node.children = node.children.flatMap((child) => {
    if (child.syntax !== 'match_pattern') return child;
    return child.children.map((part) =>
      Object.assign(part, { field: part.field === 'condition' ? 'guard' : 'pattern' }),
    );
  });
  for (const child of node.children) if (child.field === 'pattern') s.bindNames(child, (name) => /^[a-z_]/.test(name));
  return s.as('case', 'condition=pattern guard')(node, file);
};

export const grammar: s.Grammar = {
  source_file: s.annotatedItems('file'),
  block: s.withLabel(s.annotatedItems('block')),
  'declaration_list field_declaration_list enum_variant_list': s.annotatedItems('block'),
  ordered_field_declaration_list: tupleFields,
  'expression_statement parenthesized_expression arguments else_clause match_block token_tree': s.splice,
  'generic_function field_initializer_list unsafe_block or_pattern ref_pattern mut_pattern reference_pattern': s.splice,
  type_arguments: s.typeArguments,
  trait_bounds: s.bases(),
  label: s.word((written) => written.slice(1)),
  field_pattern: s.valueOrPair,
  'string_content escape_sequence remaining_field_pattern type_parameters where_clause empty_statement macro_definition':
    s.drop,
  'identifier field_identifier crate super': s.name,
  self: s.self,
  'type_identifier scoped_type_identifier generic_type primitive_type reference_type pointer_type tuple_type': s.type,
  'array_type unit_type abstract_type dynamic_type': s.type,
  'visibility_modifier function_modifiers mutable_specifier': s.modifier,
  'string_literal raw_string_literal char_literal': s.string,
  'integer_literal float_literal': s.literal('number'),
  boolean_literal: s.literal('boolean'),
  'array_expression tuple_expression tuple_pattern slice_pattern captured_pattern': s.list,
  'tuple_struct_pattern struct_pattern': s.as('list', 'type'),
  struct_expression: s.as('map', 'type=name'),
  field_initializer: s.keyAndValue,
  'shorthand_field_initializer shorthand_field_identifier': s.shorthandPair,
  use_declaration: imports,
  extern_crate_declaration: s.pathImport(/crate\s+(?<path>\w+)(?:\s+as\s+(?<alias>\w+))?/),
  mod_item: module,
  impl_item: implementation,
  trait_item: s.classOf('trait'),
  'struct_item union_item': s.classOf('struct'),
  enum_item: s.classOf('enum'),
  type_item: s.classOf('alias', 'name type'),
  enum_variant: s.enumMember('target=name value body'),
  field_declaration: s.declare('target=name type'),
  'function_item function_signature_item': func,
  closure_expression: s.withModifiers('lambda', func),
  'parameters closure_parameters': s.parameters,
  parameter: s.parameter('target=pattern type'),
  self_parameter: s.self,
  attribute_item: s.annotation,
  'let_declaration let_condition const_item static_item': s.declare('target=pattern|name type value else=alternative'),
  'assignment_expression compound_assignment_expr': s.assign('target=left value=right'),
  call_expression: callOrMacro,
  macro_invocation: macro,
  'field_expression scoped_identifier': s.member('object=value|path name=field|name'),
  index_expression: s.as('index', 'object=#0 key=#1'),
  'binary_expression range_expression': s.binary,
  let_chain: s.withOperator('&&', s.binary),
  'unary_expression reference_expression try_expression': s.unary,
  type_cast_expression: s.as('cast', 'type value'),
  await_expression: s.awaiting,
  if_expression: s.conditional,
  for_expression: s.withLabel(s.eachLoop('target=pattern value body')),
  'while_expression loop_expression': s.withLabel(s.loop('condition body')),
  match_expression: s.as('switch', 'value'),
  match_arm: arm,
  return_expression: s.returning,
  break_expression: s.as('break', 'name=@label value=*'),
  continue_expression: s.continuing,
};

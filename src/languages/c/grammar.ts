import * as s from '../shapes.ts';

// A declarator lowers to its name, which carries the `*` or `[8]` until the type takes it.
function declarator(suffix: (node: s.Draft, file: s.Lowering) => string): s.Shape {
  return (node, file) => {
    const inner = s.inField(node, 'declarator') ?? node.children[0];
    if (!inner) return [];
    inner.value = (inner.value ?? '') + suffix(node, file);
    inner.field = node.field;
    return inner;
  };
}

function takeType(holder: s.Draft, declared: s.Draft | undefined, type: s.Draft | undefined, file: s.Lowering): void {
  if (!type) return;
  const typed = s.draft('type', type.syntax, type);
  typed.value = (type.value ?? type.name ?? s.text(type, file)) + (declared?.value ?? '');
  if (declared) declared.value = undefined;
  holder.children.unshift(s.playing('type', typed));
}

const declare = s.declare('target=declarator value=value|default_value');

const declaration: s.Shape = (node, file) => {
  const type = s.inField(node, 'type');
  const initial = s.inField(node, 'default_value');
  const declared = node.children
    .filter((child) => child.field === 'declarator')
    .flatMap((child) => {
      if (child.kind === 'function' || child.kind === 'assign') return child;
      return declare(s.draft('assign', node.syntax, child, initial ? [child, initial] : [child]), file);
    });
  for (const variable of declared) {
    takeType(variable, s.inRole(variable, 'target') ?? variable, type, file);
    s.addModifiers(variable, node.modifiers);
  }
  node.children = type?.kind === 'class' && s.inRole(type, 'body') ? [type, ...declared] : declared;
  return s.splice(node, file);
};

const parameter: s.Shape = (node, file) => {
  const [declared, type] = [s.inField(node, 'declarator'), s.inField(node, 'type')];
  Object.assign(node, { kind: 'parameter', name: declared?.name, children: [] });
  takeType(node, declared, type, file);
  return node;
};

const func = s.as('function', 'parameter=:parameter body');

const definition: s.Shape = (node, file) => {
  const [signature, type] = [s.inField(node, 'declarator'), s.inField(node, 'type')];
  const rest = node.children.filter((child) => child !== signature && child !== type);
  node.name = signature?.name;
  node.children = [...(signature?.children ?? []), ...rest];
  func(node, file);
  takeType(node, signature, type, file);
  return node;
};

// `Type name(a, b)` keeps its arguments together as the value.
const argumentList: s.Shape = (node, file) => (node.field === 'value' ? s.list : s.splice)(node, file);

const conditionClause: s.Shape = (node) => {
  for (const child of node.children) if (child.field !== 'initializer') child.field = 'condition';
  return node.children;
};

/** C and C++. */
export const c: s.Grammar = {
  translation_unit: s.as('file'),
  'compound_statement field_declaration_list declaration_list': s.block,
  'expression_statement parenthesized_expression else_clause parameter_list subscript_argument_list': s.splice,
  'init_statement parenthesized_declarator template_function template_method template_declaration': s.splice,
  argument_list: argumentList,
  condition_clause: conditionClause,
  'string_content escape_sequence character template_argument_list template_parameter_list': s.drop,
  'access_specifier attribute_specifier attribute_declaration lambda_capture_specifier': s.drop,
  'identifier field_identifier namespace_identifier statement_identifier destructor_name operator_name this': s.name,
  'primitive_type type_identifier sized_type_specifier type_descriptor template_type placeholder_type_specifier':
    s.type,
  'storage_class_specifier type_qualifier': s.modifier,
  'string_literal char_literal': s.string,
  raw_string_literal: s.leaf(s.string),
  concatenated_string: s.as('string', '', (node) => {
    node.value = node.children.map((part) => part.value ?? '').join('');
    node.children = [];
  }),
  number_literal: s.literal('number'),
  'true false': s.literal('boolean'),
  null: s.literal('null'),
  initializer_list: s.list,
  preproc_include: s.pathImport(/["<](?<path>[^">]*)/),
  'class_specifier struct_specifier union_specifier namespace_definition': s.as(
    'class',
    'name body base=@base_class_clause',
  ),
  'function_definition lambda_expression': definition,
  'function_declarator abstract_function_declarator': s.as('function', 'name=declarator parameter=parameters'),
  'parameter_declaration optional_parameter_declaration': parameter,
  pointer_declarator: declarator(() => '*'),
  reference_declarator: declarator(() => '&'),
  array_declarator: declarator((node, file) => {
    const size = s.inField(node, 'size');
    return `[${size ? s.text(size, file) : ''}]`;
  }),
  'declaration field_declaration': declaration,
  init_declarator: declare,
  assignment_expression: s.assign('target=left value=right'),
  call_expression: s.call('callee=function argument=arguments'),
  new_expression: s.construction('callee=type argument=arguments'),
  delete_expression: s.keywordCall('delete'),
  sizeof_expression: s.keywordCall('sizeof'),
  'field_expression qualified_identifier': s.member('object=argument|scope name=field|name'),
  subscript_expression: s.as('index', 'object=argument key=*'),
  binary_expression: s.binary,
  'unary_expression update_expression pointer_expression': s.unary,
  cast_expression: s.as('cast', 'type value'),
  co_await_expression: s.awaiting,
  'if_statement conditional_expression': s.conditional,
  'for_statement while_statement do_statement': s.as('loop', 'init=initializer condition update body'),
  for_range_loop: s.as('loop', 'type target=declarator value=right body'),
  switch_statement: s.as('switch', 'value=condition', (node) => {
    node.children = node.children.flatMap((child) => (child.kind === 'block' ? child.children : child));
  }),
  case_statement: s.as('case', 'condition=value'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.as('catch', 'parameter=parameters body'),
  labeled_statement: s.as('block', 'name=label'),
  'return_statement co_return_statement': s.returning,
  throw_statement: s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
  goto_statement: s.as('goto', 'name=label'),
};

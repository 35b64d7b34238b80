import * as s from '../shapes/index.ts';

const imported = s.leaf((node, file) => {
  const [, alias, path = ''] = /^(\w+|\.)?\W*?["`](.*)["`]/.exec(s.text(node, file)) ?? [];
  const unversioned = path.replace(/[/.]v\d+$/, '');
  const local = alias === '.' ? '*' : (alias ?? unversioned.replace(/.*\//, ''));
  return Object.assign(s.importOf(local, path, node), { value: unversioned });
});

// `a, b string` declares two parameters.
const parameters: s.Shape = (node, file) => {
  const type = s.inField(node, 'type');
  const names = node.children.filter((child) => child.field === 'name');
  return (names.length > 0 ? names : [node]).map((name) => {
    const typed = type ? [{ ...type, kind: 'type' as const, role: 'type' as const, value: s.text(type, file) }] : [];
    const parameter = s.named('parameter', name.name, name, typed);
    if (node.syntax.startsWith('variadic')) s.addModifiers(parameter, ['rest']);
    return parameter;
  });
};

const short = s.declare('target=left value=right');
const loop = s.as('loop', 'init=initializer update target=left value=right body condition=*', (node, file) => {
  const [target, value] = [s.inRole(node, 'target'), s.inRole(node, 'value')];
  node.declares = !!target && !!value && file.text.slice(target.end, value.start).includes(':=');
  node.op = undefined;
});

// A field with no name is an embedded type.
const fields: s.Shape = (node, file) => {
  const [type, tag] = [s.inField(node, 'type'), s.inField(node, 'tag')];
  const names = node.children.filter((child) => child.field === 'name');
  if (!type) return [];
  if (names.length === 0) return Object.assign(s.typeAt(type, file), { field: 'base' });
  return names.map((name) => {
    const parts = [s.withRole('target', name), s.withRole('type', s.typeAt(type, file))];
    if (tag) parts.push(Object.assign(s.named('annotation', 'tag', tag), { role: 'annotation', value: tag.value }));
    return Object.assign(s.draft('assign', node.syntax, node, parts), { op: '=', declares: true });
  });
};

// It is a type until a declaration takes its members.
const members = s.as('type', '', (node, file) => (node.value = s.text(node, file)));

const typeSpec: s.Shape = (node, file) => {
  const type = s.inField(node, 'type');
  const form = type?.syntax === 'struct_type' ? 'struct' : type?.syntax === 'interface_type' ? 'interface' : 'alias';
  if (type && form !== 'alias') {
    node.children.splice(-1, 0, ...type.children.filter((child) => child.field === 'base'));
    const children = type.children.filter((child) => child.field !== 'base');
    Object.assign(type, { kind: 'block', field: 'body', value: undefined, children });
  }
  return s.classOf(form, 'name base body type')(node, file);
};

// Several results, or a named one, are one type.
const func = s.as('function', 'name object=receiver parameter=parameters type=result body');
const parameterList: s.Shape = (node, file) => (node.field === 'result' ? s.type : s.splice)(node, file);

const clause = s.as('case', 'condition=value|type|communication', (node) => {
  if (node.children.at(-1)?.syntax === 'fallthrough_statement') s.addModifiers(node, ['fallthrough']);
});

export const grammar: s.Grammar = {
  source_file: s.as('file'),
  block: s.block,
  'expression_statement parenthesized_expression argument_list statement_list literal_element': s.splice,
  'type_declaration field_declaration_list': s.splice,
  parameter_list: parameterList,
  package_clause: s.packageLine,
  'type_spec type_alias': typeSpec,
  'struct_type interface_type': members,
  field_declaration: fields,
  type_elem: s.bases(),
  'import_declaration import_spec_list var_declaration const_declaration var_spec_list': s.splice,
  // An item's own braces stand for a literal whose type is left out.
  literal_value: (node, file) => (node.field === 'body' ? s.splice : s.as('map'))(node, file),
  'interpreted_string_literal_content raw_string_literal_content escape_sequence type_arguments': s.drop,
  'type_parameter_list empty_statement': s.drop,
  'identifier field_identifier package_identifier blank_identifier label_name': s.name,
  'type_identifier qualified_type pointer_type slice_type array_type map_type channel_type function_type': s.type,
  generic_type: s.type,
  'interpreted_string_literal raw_string_literal rune_literal': s.string,
  'int_literal float_literal': s.literal('number'),
  'true false': s.literal('boolean'),
  nil: s.literal('null'),
  expression_list: s.commaList,
  composite_literal: s.as('map', 'type'),
  keyed_element: s.keyAndValue,
  import_spec: imported,
  'function_declaration method_declaration method_elem': func,
  func_literal: s.withModifiers('lambda', func),
  'parameter_declaration variadic_parameter_declaration': parameters,
  'short_var_declaration receive_statement': short,
  'var_spec const_spec': s.declare('target=name type value'),
  assignment_statement: s.assign('target=left value=right'),
  call_expression: s.call('callee=function argument=arguments'),
  selector_expression: s.member('object=operand name=field'),
  'index_expression slice_expression': s.as('index', 'object=operand key=*'),
  'binary_expression send_statement': s.binary,
  'unary_expression inc_statement dec_statement variadic_argument': s.unary,
  'type_assertion_expression type_conversion_expression': s.as('cast', 'type value=operand'),
  if_statement: s.conditional,
  'for_clause range_clause': s.splice,
  for_statement: loop,
  'expression_switch_statement type_switch_statement select_statement': s.breakableSwitch(
    'init=initializer target=alias value',
  ),
  'expression_case type_case communication_case default_case': clause,
  go_statement: s.unary,
  defer_statement: s.as('defer', 'value=*'),
  return_statement: s.returning,
  labeled_statement: s.labelled,
  break_statement: s.breaking,
  continue_statement: s.continuing,
  goto_statement: s.as('goto', 'name=*'),
};

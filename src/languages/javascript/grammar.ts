import * as s from '../shapes/index.ts';

const func = s.callable('function', 'name parameter type=return_type body');

const method: s.Shape = (node, file) => {
  if (node.op?.includes('*')) s.addModifiers(node, ['generator']);
  return s.constructorNamed('constructor', func)(node, file);
};

const wordOf = (node: s.Draft | undefined): string | undefined => node?.name ?? node?.value;

/** Both names of `a as b`. Plain JavaScript's grammar has no node for `default`. */
function namesOf({ op = '', children }: s.Draft): (string | undefined)[] {
  const words = children.map(wordOf);
  const [original, alias = original] = op.startsWith('default') ? ['default', ...words] : words;
  return [original, op.endsWith('default') ? 'default' : alias];
}

const imports: s.Shape = (node) => {
  const module = s.inField(node, 'source')?.value ?? '';
  const bound = node.children.filter((child) => child.field !== 'source');
  if (bound.length === 0) return s.importOf(undefined, module, node);
  return bound.map((binding) => {
    if (binding.kind === 'import') return binding;
    const [original = binding, alias = original] = binding.children;
    const member =
      binding.kind === 'name' ? 'default' : binding.syntax === 'import_specifier' ? namesOf(binding)[0] : undefined;
    const imported = s.importOf(alias.name, module, binding, member);
    if (node.op?.startsWith('import type') || binding.op?.startsWith('type')) s.addModifiers(imported, ['type']);
    return imported;
  });
};

function exportOf(name: string | undefined, span: s.Draft, value?: s.Draft): s.Draft {
  return s.named('export', name, span, value && [s.withRole('value', value)]);
}

const exported: s.Shape = (node) => {
  const module = s.inField(node, 'source')?.value;
  const annotations = node.children.filter((child) => child.kind === 'annotation');
  const parts = node.children.filter((child) => child.field !== 'source' && child.kind !== 'annotation');
  if (module !== undefined && parts.length === 0) return Object.assign(exportOf('*', node), { module });
  return parts.map((part) => {
    const [original = part, alias = original] = part.children;
    if (part.syntax === 'namespace_export') return Object.assign(exportOf(wordOf(alias), part), { module });
    if (part.syntax === 'export_specifier') {
      const [taken, given] = namesOf(part);
      if (module === undefined) return exportOf(given, part, original);
      return Object.assign(exportOf(given, part), { module, op: taken });
    }
    const isDefault = part.field !== 'declaration' || node.op?.includes('default');
    s.addModifiers(part, isDefault ? ['export', 'default'] : ['export']);
    if (part.kind === 'class' && annotations.length > 0) {
      part.children.unshift(...annotations.map((annotation) => s.withRole('annotation', annotation)));
      Object.assign(part, { start: node.start, line: node.line });
    }
    return part.field === 'declaration' ? part : exportOf('default', node, part);
  });
};

const plainParameter = s.parameter('target=pattern type value');

const parameter: s.Shape = (node, file) => {
  if (node.modifiers.length > 0) s.addModifiers(node, ['property']);
  return plainParameter(node, file);
};

// Plain JavaScript has a default value where TypeScript has a parameter.
const withDefault = s.parameter('target=left value=right');
const parameters = s.spliceAs('parameter', (node, file) =>
  node.syntax === 'assignment_pattern'
    ? withDefault(Object.assign(node, { declares: false, op: undefined }), file)
    : s.bareParameter(node, file),
);

const field = s.declare('target=name|property type value');

const property: s.Shape = (node, file) => {
  if (node.op?.startsWith('?')) s.addModifiers(node, ['optional']);
  return field(node, file);
};

const aliasOfType = s.classOf('alias', 'name type=value');
const aliasOfObject = s.classOf('alias', 'name body=value');
const alias: s.Shape = (node, file) =>
  (s.inField(node, 'value')?.kind === 'block' ? aliasOfObject : aliasOfType)(node, file);

const member = s.enumMember('target=#0 value');

const eachLoop = s.as('loop', 'target=left value=right body', (node) => {
  node.declares = node.modifiers.some((word) => word === 'const' || word === 'let' || word === 'var');
  node.op = node.op === 'for in' ? 'in' : undefined;
});

const tag = s.as('element', 'callee=name argument=attribute', (node, file) => {
  const callee = s.inRole(node, 'callee');
  Object.assign(node, { name: callee && s.text(callee, file), op: undefined });
});

const element: s.Shape = (node) => {
  const [opening, ...content] = node.children;
  if (opening?.kind !== 'element') return node;
  return Object.assign(node, { kind: 'element', name: opening.name, children: [...opening.children, ...content] });
};

const nullSafe =
  (shape: s.Shape): s.Shape =>
  (node, file) => {
    if (s.inField(node, 'optional_chain')) node.op = '?.';
    return shape(node, file);
  };

/**
 * For what follows its operand: a call, a member, an index or `!`. The TypeScript grammar reads `await f<T>().x` as
 * `(await f)<T>().x`, so this moves it inside an operator that has no brackets around it.
 */
function postfix(shape: s.Shape): s.Shape {
  const apply: s.Shape = (node, file) => {
    const [outer] = node.children;
    const operand = outer?.children.at(-1);
    const isOperator = outer?.kind === 'await' || outer?.kind === 'unary' || outer?.kind === 'binary';
    if (!isOperator || outer.start !== node.start || !operand || /^(!!|\+\+|--)$/.test(outer.op ?? ''))
      return shape(node, file);
    const { role } = operand;
    [outer.field, operand.field] = [node.field, outer.field];
    node.children[0] = operand;
    // A bracket may stand before the operand.
    const start = file.text.slice(outer.start, operand.start).search(/\([\s(]*$/);
    node.start = start < 0 ? operand.start : outer.start + start;
    node.line = file.lineAt(node.start);
    outer.children.splice(-1, 1, ...[apply(node, file)].flat().map((inner) => s.withRole(role, inner)));
    return Object.assign(outer, { end: node.end, endLine: node.endLine });
  };
  return apply;
}

const invocation = postfix(nullSafe(s.call('drop=optional_chain callee=function argument=arguments')));

/** JavaScript, TypeScript and their JSX forms. */
export const grammar: s.Grammar = {
  program: s.as('file'),
  statement_block: s.block,
  'interface_body object_type': s.block,
  enum_body: s.as('block', '', (node, file) => (node.children = node.children.flatMap((child) => member(child, file)))),
  class_static_block: s.block,
  class_body: s.annotatedItems('block'),
  'expression_statement parenthesized_expression else_clause arguments template_substitution jsx_expression': s.splice,
  'switch_body import_clause named_imports export_clause ambient_declaration': s.splice,
  class_heritage: s.spliceAs('base'),
  extends_clause: (node) => node.children.filter((child) => child.field === 'value'),
  extends_type_clause: s.bases(),
  implements_clause: s.bases('implements'),
  type_arguments: s.typeArguments,
  'string_fragment escape_sequence jsx_text jsx_closing_element type_parameters empty_statement import_attribute':
    s.drop,
  'identifier property_identifier private_property_identifier statement_identifier this super import': s.name,
  type_annotation: s.leaf(s.as('type', '', (node, file) => (node.value = s.text(node, file).slice(1).trim()))),
  'type_identifier generic_type union_type predefined_type nested_type_identifier': s.type,
  'index_signature call_signature construct_signature conditional_type function_type': s.type,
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
  'jsx_opening_element jsx_self_closing_element': tag,
  jsx_element: element,
  jsx_attribute: s.keyAndValue,
  'shorthand_property_identifier shorthand_property_identifier_pattern': s.shorthandPair,
  import_statement: imports,
  import_require_clause: (node) => s.importOf(node.children[0]?.name, s.inField(node, 'source')?.value ?? '', node),
  export_statement: exported,
  'internal_module module': s.namespace,
  nested_identifier: s.name,
  'class_declaration abstract_class_declaration class': s.classOf('class'),
  interface_declaration: s.classOf('interface'),
  enum_declaration: s.classOf('enum'),
  type_alias_declaration: alias,
  'function_declaration function_expression function_signature method_signature abstract_method_signature': func,
  'generator_function generator_function_declaration': s.withModifiers('generator', func),
  arrow_function: s.withModifiers('lambda', func),
  method_definition: method,
  formal_parameters: parameters,
  required_parameter: parameter,
  optional_parameter: (node, file) => {
    parameter(node, file);
    s.addModifiers(node, ['optional']);
    return node;
  },
  decorator: s.annotation,
  'lexical_declaration variable_declaration': s.declaration,
  variable_declarator: field,
  'public_field_definition field_definition property_signature': property,
  'assignment_pattern object_assignment_pattern': s.declare('target=left value=right'),
  'assignment_expression augmented_assignment_expression': s.assign('target=left value=right'),
  call_expression: invocation,
  new_expression: s.construction('callee=constructor argument=arguments'),
  member_expression: postfix(nullSafe(s.member('drop=optional_chain object name=property'))),
  subscript_expression: postfix(nullSafe(s.as('index', 'drop=optional_chain object key=index'))),
  binary_expression: s.binary,
  'unary_expression update_expression spread_element rest_pattern': s.unary,
  non_null_expression: postfix(s.withOperator('!!', s.unary)),
  'as_expression satisfies_expression': s.as('cast', 'value=#0 type=*'),
  await_expression: s.awaiting,
  'if_statement ternary_expression': s.conditional,
  yield_expression: s.yielding,
  'for_statement while_statement': s.loop('init=initializer condition update=increment body'),
  do_statement: s.loop('condition body', 'do'),
  for_in_statement: eachLoop,
  switch_statement: s.breakableSwitch('value'),
  'switch_case switch_default': s.fallingCase('condition=value'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.callable('catch', 'parameter type body'),
  finally_clause: s.as('finally', 'body'),
  return_statement: s.returning,
  throw_statement: s.throwing,
  labeled_statement: s.labelled,
  break_statement: s.breaking,
  continue_statement: s.continuing,
};

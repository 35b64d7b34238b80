import * as s from '../shapes/index.ts';

const imports: s.Shape = (node) => {
  const from = s.inField(node, 'module_name')?.name;
  if (from && node.children.at(-1)?.syntax === 'wildcard_import') return s.importOf('*', from, node);
  return node.children
    .filter((child) => child.field === 'name')
    .map((binding) => {
      const [original = binding, alias] = binding.children;
      const path = original.name ?? '';
      if (from) return s.importOf(alias?.name ?? path, from, binding, path);
      // `import a.b` binds only `a`.
      const bound = alias ? path : path.replace(/\..*/, '');
      return Object.assign(s.importOf(alias?.name ?? bound, path, binding), { value: bound });
    });
};

const decorated: s.Shape = (node, file) => {
  const definition = s.inField(node, 'definition');
  if (!definition) return node;
  const decorators = node.children.filter((child) => child !== definition);
  definition.children.unshift(...decorators.map((decorator) => s.withRole('annotation', decorator)));
  Object.assign(definition, { start: node.start, line: node.line });
  node.children = [definition];
  return s.splice(node, file);
};

// The clauses come first, because they bind the names that the element uses.
const comprehension = s.as('list', 'value=#0 condition=@if_clause', (node) => {
  node.children.push(...node.children.splice(0, 1));
  node.op = 'comprehension';
});

const parameters: s.Shape = (node, file) => {
  const separator = node.children.find((child) => child.syntax === 'keyword_separator');
  node.children = node.children.filter((child) => child !== separator);
  const all = [s.parameters(node, file)].flat();
  const last = separator ?? all.find((each) => each.modifiers.includes('rest'));
  for (const each of all) {
    if (last && each.start > last.start && !each.modifiers.includes('keywords')) s.addModifiers(each, ['keyword']);
  }
  return all;
};

// The grammar gives a flat run of keys and values.
const mapPattern = s.as('map', '', (node, file) => {
  node.children = node.children.flatMap((child, at, all) => {
    const key = all[at - 1];
    if (key?.field === 'key' && child.field === 'value')
      return s.keyAndValue(s.draft('pair', 'pair', s.spanning(key, child), [key, child]), file);
    return child.field === 'key' ? [] : child;
  });
});

const func = s.callable('function', 'name parameter type=return_type body');

const arm = s.as('case', 'guard body=consequence condition=*', (node) => {
  for (const child of node.children) {
    if (child.role === 'condition') s.bindNames(child, (name) => !name.includes('.'));
    if (child.role === 'body') child.role = undefined;
  }
  node.children = node.children.map((child) =>
    child.role === 'guard' ? s.withRole('guard', child.children[0] ?? child) : child,
  );
});

const handler = s.callable('catch', 'parameter body=:block type=*');

export const grammar: s.Grammar = {
  module: s.as('file'),
  block: s.block,
  'expression_statement parenthesized_expression argument_list else_clause as_pattern_target with_item': s.splice,
  // `_` leaves nothing, so a case that holds only that is the default.
  'case_pattern union_pattern': s.splice,
  class_pattern: s.as('list', 'type=#0'),
  keyword_pattern: s.keyAndValue,
  dict_pattern: mapPattern,
  keyword_separator: s.leaf((node) => node),
  with_clause: s.spliceAs('init'),
  interpolation: (node) => node.children.slice(0, 1),
  'string_start string_content string_end positional_separator line_continuation': s.drop,
  'identifier dotted_name relative_import': s.word((written) => (written === 'self' ? 'this' : written)),
  type: s.type,
  string: s.string,
  concatenated_string: s.as('string', '', (node) => {
    node.value = node.children.map((part) => part.value).join('');
    node.children = node.children.flatMap((part) => part.children);
  }),
  'integer float': s.literal('number'),
  'true false': s.literal('boolean'),
  none: s.literal('null'),
  'list tuple set pattern_list tuple_pattern list_pattern expression_list': s.list,
  'list_comprehension set_comprehension dictionary_comprehension generator_expression': comprehension,
  dictionary: s.as('map'),
  'pair keyword_argument': s.keyAndValue,
  'import_statement import_from_statement': imports,
  decorated_definition: decorated,
  decorator: s.annotation,
  class_definition: s.classOf('class', 'name body argument=@keyword_argument base=superclasses'),
  function_definition: s.constructorNamed('__init__', func),
  lambda: s.withModifiers('lambda', func),
  'parameters lambda_parameters': parameters,
  global_statement: s.globals('global'),
  nonlocal_statement: s.globals('nonlocal'),
  'typed_parameter default_parameter typed_default_parameter': s.parameter('target=#0 type value'),
  'assignment augmented_assignment': s.assign('target=left type value=right'),
  named_expression: s.declare('target=name value'),
  as_pattern: s.declare('value=#0 target=#1'),
  call: s.call('callee=function argument=arguments'),
  attribute: s.member('object name=attribute'),
  subscript: s.as('index', 'object=value key=subscript'),
  'binary_operator boolean_operator comparison_operator': s.binary,
  'unary_operator not_operator': s.unary,
  'list_splat dictionary_splat list_splat_pattern dictionary_splat_pattern splat_pattern': s.withOperator(
    '...',
    s.unary,
  ),
  await: s.awaiting,
  'if_statement elif_clause': s.branches('condition then=consequence else=alternative'),
  conditional_expression: s.as('if', 'then=#0 condition=#1 else=#2'),
  yield: s.yielding,
  'for_statement while_statement': s.loop('target=left value=right condition body else=alternative'),
  for_in_clause: s.eachLoop('target=left value=right'),
  match_statement: s.as('switch', 'value=subject', (node) => {
    node.children = node.children.flatMap((child) => (child.kind === 'block' ? child.children : child));
  }),
  case_clause: arm,
  try_statement: s.as('try', 'body=#0 else=:block'),
  except_clause: (node, file) => {
    node.children = node.children.flatMap((child) => (child.syntax === 'as_pattern' ? child.children : child));
    const caught = s.inRole(node, 'target');
    if (caught) caught.field = 'parameter';
    return handler(node, file);
  },
  finally_clause: s.as('finally', 'body=:block'),
  with_statement: s.as('with', 'init body'),
  assert_statement: s.keywordCall('assert'),
  return_statement: s.returning,
  raise_statement: s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
};

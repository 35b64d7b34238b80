import * as s from '../shapes/index.ts';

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
  typed.value =
    (type.value ?? (type.kind === 'class' ? type.name : undefined) ?? s.text(type, file)) + (declared?.value ?? '');
  if (declared) declared.value = undefined;
  holder.children.unshift(s.withRole('type', typed));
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
  const initial = s.inField(node, 'default_value');
  Object.assign(node, {
    kind: 'parameter',
    name: declared?.name,
    children: initial ? [s.withRole('value', initial)] : [],
  });
  takeType(node, declared, type, file);
  return node;
};

const parameters: s.Shape = (node, file) => {
  if (node.op?.includes('...')) {
    const rest = s.named('parameter', undefined, { ...node, start: node.end - 1, line: node.endLine });
    node.children.push(Object.assign(rest, { modifiers: ['rest'] }));
  }
  return s.splice(node, file);
};

const func = s.as('function', 'object parameter=:parameter init body');

const definition: s.Shape = (node, file) => {
  const [head, type] = [s.inField(node, 'declarator'), s.inField(node, 'type')];
  const rest = node.children.filter((child) => child !== head && child !== type);
  node.name = head?.name;
  if (node.syntax === 'lambda_expression') s.addModifiers(node, ['lambda']);
  else if (!type && /^\w+$/.test(node.name ?? '')) s.addModifiers(node, ['constructor']);
  node.children = [...(head?.children ?? []), ...rest];
  func(node, file);
  takeType(node, head, type, file);
  return node;
};

// `Type name(a, b)` keeps its arguments together as the value.
const argumentList: s.Shape = (node, file) => (node.field === 'value' ? s.list : s.splice)(node, file);

const conditionClause: s.Shape = (node) => {
  for (const child of node.children) if (child.field !== 'initializer') child.field = 'condition';
  return node.children;
};

// `typedef struct { ... } A` names the struct.
const typeDefinition: s.Shape = (node, file) => {
  const type = s.inField(node, 'type');
  const aliases = node.children
    .filter((child) => child.field === 'declarator')
    .map((declared) => {
      const [, name, suffix] = /^(\w*)([^]*)/.exec(declared.name ?? declared.value ?? '') ?? [];
      const alias = Object.assign(s.named('class', name, declared), { op: 'alias' });
      if (type?.kind === 'class' && !type.name && !suffix) return Object.assign(type, { name });
      takeType(alias, { ...declared, value: suffix }, type, file);
      return alias;
    });
  const isDefined = type?.kind === 'class' && s.inRole(type, 'body') && !aliases.includes(type);
  return isDefined ? [type, ...aliases] : aliases;
};

const include = s.leaf((node, file) => {
  const [, bracket, path = ''] = /(["<])([^">]*)/.exec(s.text(node, file)) ?? [];
  return Object.assign(s.importOf(undefined, path, node), { modifiers: bracket === '<' ? ['system'] : [] });
});

const using = s.leaf((node, file) => {
  const [, isNamespace, path] = /using\s+(namespace\s+)?([\w:]+)/.exec(s.text(node, file)) ?? [];
  return s.pathOf(isNamespace ? `${path}::*` : (path ?? ''), undefined, node);
});

// `a(1)` after a constructor's colon sets the field `a`.
const fieldInitializer = s.assign('target=#0 value=*');

// `f<T>` is a name, whose type arguments a call takes.
const instantiated: s.Shape = (node) => {
  const [name, ...types] = node.children;
  return name ? Object.assign(name, { field: node.field, children: types }) : [];
};

// `void A::m()` is a method of `A`, as if it had a receiver.
const signature: s.Shape = (node, file) => {
  const declared = s.inField(node, 'declarator');
  const owner = declared?.kind === 'member' && /^([^]*)::/.exec(s.text(declared, file))?.[1];
  if (declared && owner) {
    const type = s.withRole('type', s.typeAt({ ...declared, end: declared.start + owner.length }, file));
    node.children.unshift(Object.assign(s.named('parameter', 'this', type, [type]), { field: 'object' }));
  }
  return plainSignature(node, file);
};
const plainSignature = s.as('function', 'name=declarator object parameter=parameters');

/** A switch's cases and statements, also from inside an `#if` that holds cases. */
function partsOfSwitch(node: s.Draft): s.Draft[] {
  const isConditional = /^preproc_(?:if|el)/.test(node.syntax);
  const inner = isConditional
    ? node.children.filter(({ field }) => field !== 'name' && field !== 'condition').flatMap(partsOfSwitch)
    : [];
  return inner.some(({ kind }) => kind === 'case') ? inner : [node];
}

// A directive ends a case for the grammar, so what follows is given back to it.
const switchStatement = s.breakableSwitch('init=initializer value=condition', (node) => {
  let arm: s.Draft | undefined;
  node.children = node.children
    .flatMap((child) => (child.kind === 'block' ? child.children.flatMap(partsOfSwitch) : child))
    .filter((part) => {
      if (part.kind === 'case') arm = part;
      if (!arm || part === arm) return true;
      arm.children.push(part);
      Object.assign(arm, { end: part.end, endLine: part.endLine });
      return false;
    });
});

/** C and C++. */
export const grammar: s.Grammar = {
  translation_unit: s.as('file'),
  'compound_statement field_declaration_list enumerator_list declaration_list': s.block,
  'expression_statement parenthesized_expression else_clause subscript_argument_list field_designator': s.splice,
  parameter_list: parameters,
  field_initializer_list: s.spliceAs('init'),
  field_initializer: fieldInitializer,
  initializer_pair: s.pair('key=designator value'),
  base_class_clause: s.bases(),
  linkage_specification: (node) =>
    node.children
      .filter((child) => child.field === 'body')
      .flatMap((body) => (body.kind === 'block' ? body.children : body)),
  'init_statement parenthesized_declarator template_declaration': s.splice,
  'template_function template_method': instantiated,
  argument_list: argumentList,
  condition_clause: conditionClause,
  'string_content escape_sequence character template_parameter_list': s.drop,
  template_argument_list: s.typeArguments,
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
  'initializer_list structured_binding_declarator': s.list,
  preproc_include: include,
  using_declaration: using,
  namespace_definition: s.namespace,
  class_specifier: s.classOf('class'),
  'struct_specifier union_specifier': s.classOf('struct'),
  enum_specifier: s.classOf('enum', 'name body drop=base'),
  enumerator: s.enumMember('target=name value'),
  type_definition: typeDefinition,
  alias_declaration: s.classOf('alias', 'name type'),
  'function_definition lambda_expression': definition,
  'function_declarator abstract_function_declarator': signature,
  'parameter_declaration optional_parameter_declaration': parameter,
  variadic_parameter_declaration: s.withModifiers('rest', parameter),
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
  'for_statement while_statement': s.loop('init=initializer condition update body'),
  do_statement: s.loop('condition body', 'do'),
  for_range_loop: s.eachLoop('type target=declarator value=right body'),
  switch_statement: switchStatement,
  case_statement: s.fallingCase('condition=value'),
  try_statement: s.as('try', 'body'),
  catch_clause: s.as('catch', 'parameter=parameters body'),
  labeled_statement: s.labelled,
  'return_statement co_return_statement': s.returning,
  throw_statement: s.throwing,
  break_statement: s.as('break'),
  continue_statement: s.as('continue'),
  goto_statement: s.as('goto', 'name=label'),
};

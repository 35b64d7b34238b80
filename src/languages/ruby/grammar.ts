import * as s from '../shapes/index.ts';

const send = s.methodCall('receiver', 'method', 'arguments|block');

const call: s.Shape = (node, file) => {
  send(node, file);
  const [callee, ...rest] = node.children;
  // An attribute that is assigned to.
  if (
    node.field === 'left' &&
    callee?.kind === 'member' &&
    /^\s*[|&+*/-]*=[^=~>]/.test(file.text.slice(node.end, node.end + 8))
  ) {
    return Object.assign(callee, { field: node.field });
  }
  if (callee?.kind === 'name' && (callee.name === 'raise' || callee.name === 'fail')) {
    node.children = rest;
    return s.throwing(node, file);
  }
  if (node.name === 'new') node.op = 'new';
  return node;
};

const attempt = s.as('try', 'body=#0 else=@else', (node) => {
  const otherwise = s.inRole(node, 'else');
  if (otherwise) otherwise.kind = 'block';
});

// Any body may end in `rescue` and `ensure`.
const body: s.Shape = (node, file) => {
  const first = node.children.findIndex((child) => child.kind === 'catch' || child.kind === 'finally');
  if (first < 0) return s.block(node, file);
  const statements = node.children.splice(0, first);
  const last = statements.at(-1) ?? node;
  node.children.unshift(s.draft('block', 'block', { ...node, end: last.end, endLine: last.endLine }, statements));
  return attempt(node, file);
};

const heredocBody: s.Shape = (node, file) => {
  const opening = file.heredocs.shift();
  if (opening) Object.assign(opening, { value: s.text(node, file), children: node.children });
  return [];
};

const regex = s.as('regex', '', (node, file) => {
  const [, pattern, flags] = /^(?:%r.|\/)([^]*)[^a-z]([a-z]*)$/.exec(s.text(node, file)) ?? [];
  Object.assign(node, { value: pattern, op: flags });
});

// `begin ... end while a` runs its body first.
const loop = s.as('loop', 'target=pattern value condition body', (node) => {
  node.op = s.inRole(node, 'body')?.syntax === 'begin' ? 'do' : undefined;
});

const rescued: s.Shape = (node, file) => {
  const [tried, handler] = node.children;
  if (tried && handler) node.children = [tried, s.draft('catch', node.syntax, handler, [s.withRole('body', handler)])];
  return attempt(node, file);
};

const func = s.callable('function', 'name drop=object parameter body');
const lambda = s.withModifiers('lambda', func);
const parameter = s.parameter('target=name value');

const arm = s.as('case', 'condition=pattern guard', (node) => {
  for (const child of node.children) if (child.role === 'condition') s.bindNames(child, (name) => /^[a-z_]/.test(name));
});

// The grammar takes `*rest` in a pattern for a parameter.
const patternOf =
  (shape: s.Shape): s.Shape =>
  (node, file) => {
    node.children = node.children.map((child) =>
      child.kind === 'parameter' ? s.named('name', child.name, child) : child,
    );
    return shape(node, file);
  };

const until: s.Shape = (node, file) => {
  node.children = node.children.map((child) => {
    if (child.field !== 'condition') return child;
    const negation = s.draft('unary', 'unary', child, [s.withRole('value', child)]);
    return Object.assign(negation, { op: '!', field: 'condition' });
  });
  return loop(node, file);
};

function classOf(form: 'class' | 'module'): s.Shape {
  const toClass = s.classOf(form, 'name body base=superclass');
  return (node, file) => {
    const name = s.inField(node, 'name');
    const outer = name && s.inRole(name, 'object');
    if (outer) node.module = s.text(outer, file).replaceAll('::', '.');
    return toClass(node, file);
  };
}

export const grammar: s.Grammar = {
  program: s.as('file'),
  'body_statement begin': body,
  'then do block_body': s.block,
  else: (node, file) => (node.field === 'alternative' ? s.block : s.as('case'))(node, file),
  'parenthesized_statements argument_list interpolation in pattern exceptions exception_variable superclass': s.splice,
  'if_guard alternative_pattern parenthesized_pattern': s.splice,
  unless_guard: s.withOperator('!', s.unary),
  'array_pattern find_pattern as_pattern': patternOf(s.as('list', 'type=class')),
  hash_pattern: patternOf(s.as('map', 'type=class')),
  keyword_pattern: (node, file) => {
    const [key, value] = node.children;
    if (key && !value) node.children.push({ ...key });
    return s.keyAndValue(node, file);
  },
  'string_content escape_sequence heredoc_content heredoc_end empty_statement': s.drop,
  'identifier constant instance_variable class_variable global_variable hash_key_symbol super operator': s.name,
  self: s.self,
  'string bare_string delimited_symbol': s.string,
  simple_symbol: s.leaf(s.as('string', '', (node, file) => (node.value = s.text(node, file).slice(1)))),
  heredoc_beginning: s.as('string', '', (node, file) => file.heredocs.push(node)),
  heredoc_body: heredocBody,
  subshell: s.backticks('system'),
  regex,
  'integer float': s.literal('number'),
  'true false': s.literal('boolean'),
  nil: s.literal('null'),
  'array string_array symbol_array left_assignment_list right_assignment_list destructured_parameter': s.list,
  hash: s.as('map'),
  pair: s.pair('key value'),
  class: classOf('class'),
  module: classOf('module'),
  singleton_class: s.withModifiers('static', s.classOf('class', 'drop=value body')),
  method: s.constructorNamed('initialize', func),
  singleton_method: s.withModifiers('static', func),
  'block do_block': lambda,
  // `->(a) { b }` holds a block, whose body is the lambda's.
  lambda: (node, file) => {
    node.children = node.children.flatMap((child) => (child.field === 'body' ? child.children : child));
    return lambda(node, file);
  },
  'method_parameters block_parameters lambda_parameters': s.parameters,
  optional_parameter: parameter,
  keyword_parameter: s.withModifiers('keyword', parameter),
  'splat_parameter forward_parameter': s.withModifiers('rest', parameter),
  hash_splat_parameter: s.withModifiers('keywords', parameter),
  block_parameter: s.withModifiers('block', parameter),
  'assignment operator_assignment': s.assign('target=left value=right'),
  call,
  scope_resolution: s.member('object=scope name'),
  element_reference: s.as('index', 'object key=*'),
  'binary range': s.binary,
  unary: s.unary,
  'splat_argument hash_splat_argument': s.withOperator('...', s.unary),
  'if elsif conditional if_modifier': s.as('if', 'condition then=consequence|body else=alternative'),
  'unless unless_modifier': s.as('if', 'condition else=consequence|body then=alternative'),
  'while while_modifier for': loop,
  'until until_modifier': until,
  'case case_match': s.as('switch', 'value'),
  in_clause: arm,
  rescue_modifier: rescued,
  yield: s.yielding,
  when: s.as('case', 'condition=pattern'),
  rescue: s.callable('catch', 'parameter=variable type=exceptions body'),
  ensure: s.as('finally'),
  return: s.returning,
  break: s.as('break', 'value=*'),
  next: s.as('continue', 'value=*'),
};

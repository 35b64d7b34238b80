import type { Node } from '../../../languages/program.ts';
import { bindingOf } from '../../../semantic/bindings.ts';
import { holderOf } from '../../../semantic/expressions.ts';
import { parametersOf } from '../../../semantic/functions.ts';
import { declaredType } from '../../../semantic/types.ts';
import { child, contains, enclosing, find } from '../../../syntax/nodes.ts';
import { codeOf, matchAt, sourceTool } from '../../match.ts';
import { usesOf } from './uses.ts';

const PARSERS = [
  '{DocumentBuilder,SAXParser,XMLInput}Factory.new{Instance,Factory,DefaultInstance,NSInstance}()',
  '{XMLReaderFactory.createXMLReader,SAXReader,SAXBuilder,Digester,DocumentHelper.parseText}()',
  '{Transformer,Schema}Factory.newInstance()',
];
const RESTRICTS =
  /disallow.doctype|external.general.entities|SUPPORT_?DTD|external_?entities|ACCESS_EXTERNAL|SECURE_PROCESSING|set(Entity|XML)Resolver|setFeature\(\w+,/i;

/** These set a switch the unsafe way. */
const PERMITS = /(doctype.decl|SECURE_PROCESSING)\W*false|(entities|SUPPORT_?DTD)\W*(Boolean\.)?true/i;

const takesSource = (scope: Node): boolean =>
  parametersOf(scope).some((it) => /^(Stream)?Source$/.test(declaredType(it)?.name ?? ''));

/** A transformer or a schema parses only what it gets as a stream, and a builder may only make empty documents. */
function readsXml(factory: Node, scope: Node): boolean {
  const isShared = bindingOf(holderOf(factory))?.kind === 'field';
  const calls = (name: RegExp): boolean =>
    !!find(isShared ? factory.program.root : scope, (node) => node.kind === 'call' && name.test(node.name ?? ''));
  if (/Transformer|Schema/.test(codeOf(factory))) return calls(/^StreamSource$/) || takesSource(scope);
  return !calls(/^newDocument$/) || calls(/^parse$/);
}

/** It runs whenever the factory was made. A `try` around it is usual, for parsers that lack the setting. */
function followsAlways(setting: Node, factory: Node): boolean {
  const branch = enclosing(setting, 'if');
  return !branch || contains(branch, factory) || /null/.test(codeOf(child(branch, 'condition') ?? branch));
}

const restricts = (code: string): boolean => RESTRICTS.test(code) && !PERMITS.test(code);

function isRestricted(factory: Node): boolean {
  const scope = enclosing(factory, 'function');
  const holder = bindingOf(holderOf(factory));
  const leaves = holder?.references.some(({ role, parent }) => role === 'argument' || parent?.kind === 'return');
  if (!scope || !holder || holder.kind === 'field' || leaves) return RESTRICTS.test(factory.program.code);
  return !!find(scope, (node) => node.kind === 'call' && restricts(codeOf(node)) && followsAlways(node, factory));
}

export const openXmlParser = sourceTool(
  'open-xml-parser',
  'Finds XML parsers of the JVM that are left to resolve external entities. Captures `$call`.',
  (program, code) =>
    (code.mentions(/Factory\.|SAX|Digester|parseText/) ? usesOf(code, PARSERS) : [])
      .filter(({ node }) => readsXml(node, enclosing(node, 'function') ?? program.root) && !isRestricted(node))
      .map(({ node }) => matchAt(node, { call: child(node, 'callee') ?? node })),
);

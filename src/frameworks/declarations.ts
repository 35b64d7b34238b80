import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { type Site, classOf, definitionOf, memberOf, outsideBasesOf } from '../project/index.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { constantOf } from '../semantic/constants.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { type Type, baseTypes, declaredType } from '../semantic/types.ts';
import { child, children, enclosing, receiverOf, walk } from '../syntax/nodes.ts';
import { safeWhenMatching } from './characters.ts';
import { propertyOf } from './guesses.ts';
import { BUILT_IN, type Mask, NUMBER } from './kinds.ts';
import { nameOfType, parameterSource } from './match.ts';
import { type Meanings, isUsed, modelsOf } from './models.ts';
import { annotationArguments } from './operands.ts';
import { TEXT, constraintOfWord } from './schemas.ts';

/** What the declaration of a parameter, a variable or a field says about its value. */
export interface Declared {
  cleans: Mask;
  /** What its type or its validator would rule out, where that cannot be relied on. */
  claims: Mask;
  /** It is declared to be text. */
  isText: boolean;
}

const CONSTRAINED_PLACE = /\{ ?(\w+) ?:((?:[^{}]|\{[^{}]*\})+)\}/g;
const UNKNOWN: Declared = { cleans: 0, claims: 0, isText: false };

function kindOfType(type: Type | undefined, at: Node): Meanings['types'] | undefined {
  if (type?.definition?.op === 'enum') return 'closed';
  if (type?.name === '()') {
    const kinds = type.arguments.map((item) => kindOfType(item, at));
    return kinds.length > 0 && kinds.every(maskOfKind) ? 'number' : undefined;
  }
  const kind = modelsOf(at.program.language).match('types', nameOfType(type), at.program)[0]?.tag.meaning;
  return kind === 'wrapper' ? kindOfType(type?.arguments.at(-1), at) : kind;
}

function maskOfKind(kind: Meanings['types'] | undefined): Mask {
  return kind === 'number' ? NUMBER : kind === 'closed' ? BUILT_IN : 0;
}

function enforcesTypes(node: Node): boolean {
  return !/^(javascript|python)$/.test(traitsOf(node).family);
}

/** The sinks that a value is safe for because of the type that it is declared with, or cast to, in this file. */
export function cleanedByType(declaration: Node): Mask {
  const type = child(declaration, 'type') && enforcesTypes(declaration) ? declaredType(declaration) : undefined;
  return type ? maskOfKind(kindOfType(type, declaration)) : 0;
}

/** The bases that a class has from libraries. */
export function libraryBases(owner: Site): Type[] {
  return outsideBasesOf(owner).flatMap(({ node }) => (node.parent ? baseTypes(node.parent) : []));
}

function isEnum({ module, node }: Site): boolean {
  const definition = definitionOf(module, node);
  if (definition?.node.kind !== 'class') return false;
  return definition.node.op === 'enum' || libraryBases(definition).some((base) => kindOfType(base, node) === 'closed');
}

/** A field of a validating model, or a parameter that the framework converts. */
function isConverted({ module, node }: Site): boolean {
  if (node.kind === 'parameter') return traitsOf(node).family === 'python' && !!parameterSource(node);
  const owner = enclosing(node, 'class', 'function');
  const bases = owner?.kind === 'class' ? libraryBases({ module, node: owner }) : [];
  return modelsOf(node.program.language).match('modelBases', bases.flatMap(nameOfType), node.program).length > 0;
}

/** Annotations such as `@IsInt()`, pipes inside them, and options such as `Field(pattern=…)`. */
function annotated(declaration: Node): Mask {
  const { program } = declaration;
  const words: [string, Node[]][] = [];
  for (const annotation of children(declaration, 'annotation')) {
    words.push([annotation.name ?? '', annotationArguments(annotation)]);
    for (const argument of annotationArguments(annotation))
      walk(argument, ({ kind, name = '' }) => {
        if (kind === 'name') words.push([name, []]);
      });
  }
  const tag = /\b(?:binding|validate):"([^"|]*)"/.exec(child(declaration, 'annotation')?.value ?? '')?.[1];
  for (const rule of tag?.split(',') ?? []) words.push([rule.replace(/=.*/, ''), []]);
  for (const option of argumentsOf(child(declaration, 'value'))) words.push([option.name ?? '', [option]]);
  const inType = /\b(?:pattern|regex) ?= ?r?(["'])(.+?)\1/.exec(child(declaration, 'type')?.value ?? '')?.[2];
  let mask = inType ? safeWhenMatching(inType) : 0;
  for (const framework of words.length > 0 ? modelsOf(program.language).frameworks : []) {
    const { validator } = framework;
    if (!validator || validator.parse || !isUsed(framework, program)) continue;
    for (const [word, given] of words) mask |= constraintOfWord(validator, word, given) ?? 0;
  }
  return mask;
}

/** The pattern that a route's path sets for a parameter, as in `@Path("{id: [0-9]+}")`. */
function constrainedByPath(parameter: Node): Mask {
  const mark = children(parameter, 'annotation').find(({ name }) => /^Path(Param|Variable)$/.test(name ?? ''));
  if (!mark) return 0;
  const textsOf = (annotation: Node): string[] =>
    annotationArguments(annotation).map((given) => String(constantOf(child(given, 'value') ?? given) ?? ''));
  const name = textsOf(mark).find(Boolean) ?? parameter.name;
  const paths = [parameter.parent, enclosing(parameter, 'class')].flatMap((it) => children(it, 'annotation'));
  const places = paths.flatMap(textsOf).flatMap((path) => [...path.matchAll(CONSTRAINED_PLACE)]);
  const pattern = places.find(([, place]) => place === name)?.[2];
  return pattern ? safeWhenMatching(pattern.trim(), '^$') : 0;
}

/** Its type names a validator, or a method of its class is marked as one, as in `@field_validator("name")`. */
function hasOwnValidator(field: Node): boolean {
  if (/(After|Before|Plain|Wrap)Validator\(/.test(child(field, 'type')?.value ?? '')) return true;
  const name = child(field, 'target')?.name;
  const marks =
    field.parent?.parent?.kind === 'class' ? field.parent.children.flatMap((it) => children(it, 'annotation')) : [];
  return marks.some(
    (mark) => /valid/.test(mark.name ?? '') && annotationArguments(mark).some(({ value }) => value === name),
  );
}

/** The field that `page.size` reads, where `page` is bound as in Rust's `Query(page): Query<Page>`. */
function fieldOfWrapped({ module, node }: Site): Site | undefined {
  const parameter = bindingOf(child(node, 'object'))?.definitions[0]?.node;
  const owner = child(parameter, 'target') && declaredType(parameter)?.arguments.at(-1)?.definition;
  return owner && memberOf({ module, node: owner }, node.name ?? '');
}

function declarationOf({ module, node }: Site): Site | undefined {
  if (node.kind === 'parameter' || node.kind === 'assign') return { module, node };
  if (node.kind !== 'call') return definitionOf(module, node) ?? fieldOfWrapped({ module, node });
  // A getter that the compiler generates has only its field.
  const receiver = argumentsOf(node).length === 0 ? receiverOf(node) : undefined;
  const owner = receiver && classOf(module, receiver);
  return owner && (memberOf(owner, propertyOf(node.name, 'get') ?? '') ?? memberOf(owner, node.name ?? ''));
}

/** For a parameter, an assignment, a property that is read, or a call of a getter. */
export function declaredAt(site: Site): Declared {
  const declaration = declarationOf(site);
  if (!declaration || declaration.node.kind === 'class') return UNKNOWN;
  const { module, node } = declaration;
  const type = child(node, 'type');
  const kind =
    type && (kindOfType(declaredType(node), node) ?? (isEnum({ module, node: type }) ? 'closed' : undefined));
  const claims = kind === 'text' ? TEXT : maskOfKind(kind);
  const isEnforced = claims !== 0 && (enforcesTypes(node) || isConverted(declaration));
  return {
    cleans: annotated(node) | constrainedByPath(node) | (isEnforced ? claims : 0),
    claims: hasOwnValidator(node) ? BUILT_IN : claims,
    isText: kind === 'text',
  };
}

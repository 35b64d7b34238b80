import type { Language } from './names.ts';

/** What a node means, whatever its language. The roles of its children stand beside each kind. */
export type Kind =
  | 'file'
  | 'block'
  | 'import' // name (what it binds), value (a dotted path)
  | 'class' // name; base, body, annotation
  | 'function' // name unless anonymous; object (an explicit `self`), parameter, type (returned), body, annotation
  | 'parameter' // name; target (a pattern), type, value (its default), annotation
  | 'assign' // op (`=`, `+=`, ...), declares; target, type, value (absent in a bare declaration)
  | 'call' // name (the last word of the callee), op `new` for a construction; callee, argument
  | 'member' // name, op `?.` when null-safe; object
  | 'index' // op `?.` when null-safe; object, key
  | 'name' // name; `this`, `self` and `$this` are all `this`
  | 'string' // value (its text, with no escapes decoded); children are the interpolated expressions
  | 'regex' // value (the pattern), op (the flags)
  | 'number'
  | 'boolean' // value
  | 'null'
  | 'list'
  | 'map'
  | 'pair' // name where the key is a word or a string; key, value. Also a named argument or a markup attribute
  | 'binary' // op, with `and` and `is` spelt `&&` and `==`; left, right
  | 'unary' // op (`!`, `-`, `*`, `&`, `++`, `!!`, `?`, `typeof`, `...`); value
  | 'cast' // type, value
  | 'await' // value
  | 'if' // init, condition, then, else. Also a conditional expression; `unless` has its branches swapped
  | 'loop' // init, condition, update, or target and value (what it iterates over); body
  | 'switch' // value; holds cases
  | 'case' // condition (absent in the default case); other children are its statements
  | 'try' // body; holds catch and finally
  | 'catch' // parameter, type, body
  | 'finally'
  | 'with' // init (resources released at its end), body
  | 'defer'
  | 'return' // value
  | 'throw' // value
  | 'break'
  | 'continue'
  | 'goto'
  | 'type' // value (its text); a leaf
  | 'annotation' // name; a decorator or an attribute
  | 'other';

export type Role =
  | 'annotation'
  | 'argument'
  | 'base'
  | 'body'
  | 'callee'
  | 'condition'
  | 'else'
  | 'init'
  | 'key'
  | 'left'
  | 'object'
  | 'parameter'
  | 'right'
  | 'target'
  | 'then'
  | 'type'
  | 'update'
  | 'value';

/** Parentheses, expression statements and argument lists leave no node. */
export interface Node {
  kind: Kind;
  /** What it is to its parent. */
  role: Role | undefined;
  /** The grammar's own name for it. */
  syntax: string;
  name: string | undefined;
  op: string | undefined;
  value: string | undefined;
  declares: boolean;
  /** Keywords such as `async`, `public`, `static` and `export`. */
  modifiers: readonly string[];
  /** UTF-16 offsets. */
  start: number;
  end: number;
  line: number;
  endLine: number;
  parent: Node | undefined;
  children: Node[];
}

export interface Span {
  start: number;
  end: number;
  line: number;
  endLine: number;
}

export interface Program {
  language: Language;
  text: string;
  root: Node;
  comments: Span[];
  /** Where the grammar could not follow the text; an empty span is a missing token. The rest is still usable. */
  errors: Span[];
  /** Every node of a kind, in source order. */
  all(kind: Kind): readonly Node[];
}

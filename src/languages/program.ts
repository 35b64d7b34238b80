import type { Language } from './list.ts';

/** What a node means, whatever its language. The roles of its children stand beside each kind. */
export type Kind =
  | 'file'
  /** With a name it is a label on the statement that it holds, if any, and opens no scope. As an expression it has the value of its last child. */
  | 'block'
  /**
   * name (dotted); body. Without a body it holds for the rest of the file, as a `package` line does. Rust's `mod a;`,
   * whose body is another file, has op `file`.
   */
  | 'namespace'
  /**
   * name (what it binds: `*` for every name in the module, absent for none), module, op (the member taken, where the
   * language sets it apart from the module; `default` in JavaScript), value (module and member as one dotted path).
   * Modifiers: `static`, `global`, `type`, `pub`, `system` (`#include <a>`), and in PHP `function` and `const`.
   */
  | 'import'
  /**
   * name (what importers see: `default`, or `*` for all of a module). Either a value (a local name, or any expression),
   * or module and op as in an import. A declaration that is exported has the modifier `export`, and `default`, instead.
   */
  | 'export'
  /**
   * name, op (a `ClassForm`); base (one for each; op `implements` where the code says so), parameter (of a primary
   * constructor), type (what an alias stands for), body, annotation. Fields, properties and the members of an enum are
   * declaring assigns in the body.
   */
  | 'class'
  /**
   * name unless anonymous; object (an explicit `self`, the receiver in Go, a Kotlin extension or C++'s `A::f`), parameter, capture (PHP's
   * `use`), type (returned), init (a constructor's initialisers), body (absent in a signature), annotation.
   * Modifiers beside the keywords: `constructor`, `generator`, `lambda`.
   */
  | 'function'
  /**
   * name; target (a pattern), type, value (its default), annotation. Modifiers beside the keywords: `optional` (`a?`),
   * `rest`, `keywords` (`**options`), `keyword` (passed by name only), `block`, `property` (it declares a field too).
   */
  | 'parameter'
  /** op (`=`, `+=`, ...), declares; target, type, value (absent in a bare declaration), body (accessors), else, annotation */
  | 'assign'
  | 'global' // op (`global` or `nonlocal`); children are names
  | 'call' // name (the last word of the callee), op `new` for a construction; callee, argument, type (type arguments)
  | 'member' // name, op `?.` when null-safe and `::` for a reference to a method; object
  | 'index' // op `?.` when null-safe; object, key
  /** name; `this`, `self` and `$this` are all `this`. It declares where a case, a type test or `out var` binds it. */
  | 'name'
  | 'string' // value (its text, with no escapes decoded); children are the interpolated expressions
  | 'regex' // value (the pattern), op (the flags)
  | 'number'
  | 'boolean' // value
  | 'null'
  /** With op `comprehension`: loops with no body and conditions, in order, and last the value of each item. */
  | 'list'
  | 'map'
  | 'pair' // name where the key is a word or a string; key, value. Also a named argument or a markup attribute
  | 'element' // name (the tag); callee (the tag as an expression), argument (attributes); other children are its content
  | 'binary' // op, with `and` and `is` spelt `&&` and `==`; left, right. A type test is `instanceof`, with a type or a pattern
  | 'unary' // op (`!`, `-`, `*`, `&`, `++`, `!!`, `?`, `typeof`, `...`, `go`); value
  | 'cast' // type, value. In a pattern it tests the type, and its value is the name that it binds
  | 'await' // value
  | 'yield' // value
  | 'if' // init, condition, then, else. Also a conditional expression; `unless` has its branches swapped
  /**
   * init, condition, update, or target and value (what it iterates over); body, else (when no break ended it). It declares
   * where the target is new. op `do`: the body runs before the first test. op `in`: it iterates over keys.
   */
  | 'loop'
  /** init, value, target (Go's `v := x.(type)`); holds cases. Modifier `breakable`: a plain `break` leaves it. */
  | 'switch'
  /**
   * condition (values or patterns; absent in the default case), guard; other children are its statements. Modifier
   * `fallthrough`: its end runs on into the next case.
   */
  | 'case'
  | 'try' // init (resources), body, else (when nothing was thrown); holds catch and finally
  | 'catch' // parameter, type, guard, body
  | 'finally'
  | 'with' // init (resources released at its end), body
  | 'defer'
  | 'return' // value; name (Kotlin's `return@label`)
  | 'throw' // value
  | 'break' // name (a label, or in PHP a count of levels); value. Java's `yield` has op `yield`
  | 'continue' // name, as for break
  | 'goto' // name
  | 'type' // value (its text, which `parseType` takes apart); a leaf
  | 'annotation' // name; a decorator or an attribute, whose children hold its arguments. A Go tag is named `tag`, with a value
  | 'other';

/** The function that a template's unescaped output is passed to. The call has op `default` where nothing asks for that. */
export const UNESCAPED = '@unescaped';

/** `impl` adds methods to a Rust type, `object` is a Kotlin singleton, and `alias` gives another type a name. */
export type ClassForm =
  'class' | 'interface' | 'enum' | 'struct' | 'record' | 'trait' | 'impl' | 'object' | 'module' | 'alias';

export type Role =
  | 'annotation'
  | 'argument'
  | 'base'
  | 'body'
  | 'callee'
  | 'capture'
  | 'condition'
  | 'else'
  | 'guard'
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
  /**
   * Of an import or a re-export, as written: `./a.js`, `..models`, `example.com/a/v2`, `util/a.h`. Else the whole dotted path.
   * Ruby's `class A::B` has `A` here.
   */
  module: string | undefined;
  declares: boolean;
  /** Keywords such as `async`, `public`, `static` and `export`. */
  modifiers: readonly string[];
  /** UTF-16 offsets. */
  start: number;
  end: number;
  line: number;
  endLine: number;
  parent: Node | undefined;
  program: Program;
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
  /** What the grammar read: the text at the same offsets, without markup and with syntax that it lacks respelt. */
  code: string;
  /** It is part of a page, component or template, which supplies names that it never declares. */
  embedded: boolean;
  root: Node;
  comments: Span[];
  /**
   * The statements and declarations that the grammar could not follow, whose nodes may be wrong or absent. An empty span
   * is a missing token. The rest is sound.
   */
  errors: Span[];
  /** Every node of a kind, in source order. */
  all(kind: Kind): readonly Node[];
}

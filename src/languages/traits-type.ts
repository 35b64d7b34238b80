import type { Node } from './program.ts';

/** What the analyses need to know about a language, beyond its syntax. */
export interface Traits {
  /** The key of tables that treat JavaScript and TypeScript alike, and C and C++. */
  family: 'javascript' | 'python' | 'java' | 'go' | 'rust' | 'kotlin' | 'c' | 'csharp' | 'php' | 'ruby';

  /** With `function`, there are no declarations: an assignment makes a variable of the whole function. */
  scoping: 'block' | 'function';
  /** Where a local variable becomes visible: in its whole scope, from its name on, or after its declaration. */
  visibleFrom: 'scope' | 'name' | 'end';
  /** Whether this function sees the variables of the code around it. `name` is the variable that it looks for. */
  captures(definition: Node, name: string): boolean;
  /** Declaring a name again in the same block makes a new variable. */
  redeclares: boolean;
  /** A field or a method of the same class can be named without `this`. */
  implicitThis: boolean;
  /** `f()` never means a variable named `f`. */
  separateMethodNames: boolean;
  /** Names that stand for the current class or instance, besides `this`. */
  selfNames: readonly string[];

  /** The last expression of a block is its value. */
  valuedBlocks: boolean;
  /** The last expression of a named function is its result. */
  implicitReturn: boolean;
  /** Standard functions that end the program or always throw, by dotted name. */
  neverReturn: RegExp;
  /** Functions that return only if their first argument is true, by dotted name. */
  asserts: RegExp | undefined;

  /** What a condition takes for false, besides `false` and null. */
  falsy: readonly ('zero' | 'emptyString' | 'emptyCollection')[];
  /** What `/` does with two integers. */
  integerDivision: 'truncates' | 'floors' | 'exact';
  /** No compiler checks calls and members. */
  dynamic: boolean;
  /** A declared type says whether the value can be null. */
  nullableTypes: boolean;
  /** Members that can be used on null. */
  safeOnNull: RegExp | undefined;
  /** Reading a key that a map lacks is an error. */
  missingKeyFails: boolean;
  /** What calling an async function does before anything awaits it. */
  asyncCalls: 'start' | 'wait' | undefined;
  /** What messages call null. */
  nullName: string;
  /** A null map or list can be read and iterated over. */
  readsNullCollections: boolean;
  /** Null, zero and false convert to each other, so `&&` gives a boolean and `+` never joins text. */
  looseScalars: boolean;
  /** A cast to the wrong type fails when it runs. */
  checkedCasts: boolean;
  /** A failure is thrown, and not returned. */
  exceptions: boolean;
  /** A call gives its value and then an error or a flag, and a loop gives a key and then its value. */
  pairedResults: boolean;
  /** A construction is written like any other call. */
  constructsByCall: boolean;
  /** A call needs no parentheses. */
  bareCalls: boolean;
  /** Other files can assign a top-level variable by its name. */
  sharedGlobals: boolean;
  /** `#if` can leave out any part of a statement. */
  preprocessor: boolean;
}

/** Those of a compiled language with braces. */
export const DEFAULT_TRAITS: Omit<Traits, 'family' | 'neverReturn'> = {
  scoping: 'block',
  visibleFrom: 'name',
  captures: () => true,
  redeclares: false,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  asserts: undefined,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: undefined,
  missingKeyFails: false,
  asyncCalls: undefined,
  nullName: 'null',
  readsNullCollections: false,
  looseScalars: false,
  checkedCasts: true,
  exceptions: true,
  pairedResults: false,
  constructsByCall: false,
  bareCalls: false,
  sharedGlobals: false,
  preprocessor: false,
};

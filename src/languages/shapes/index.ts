// The vocabulary in which each language's grammar.ts says what its nodes mean.
export * from './declarations.ts';
export * from './draft.ts';
export * from './expressions.ts';
export * from './imports.ts';
export * from './literals.ts';
export * from './roles.ts';
export * from './statements.ts';

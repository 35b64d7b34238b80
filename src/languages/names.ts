import { extname } from 'node:path';

/** The languages that are lowered to the program model. */
export const PROGRAM_LANGUAGES = [
  'javascript',
  'typescript',
  'python',
  'java',
  'go',
  'rust',
  'kotlin',
  'c',
  'cpp',
  'csharp',
  'php',
  'ruby',
] as const;
export type ProgramLanguage = (typeof PROGRAM_LANGUAGES)[number];

/** The languages that rules read as text. */
const TEXT_LANGUAGES = ['shell', 'workflow', 'dockerfile', 'terraform', 'yaml', 'json', 'html', 'sql'] as const;

export const LANGUAGES = [...PROGRAM_LANGUAGES, ...TEXT_LANGUAGES] as const;
export type Language = (typeof LANGUAGES)[number];

const EXTENSIONS: Record<Language, string> = {
  javascript: 'js jsx mjs cjs es6',
  typescript: 'ts tsx mts cts',
  python: 'py pyw pyi',
  java: 'java',
  go: 'go',
  rust: 'rs',
  kotlin: 'kt kts',
  c: 'c h',
  cpp: 'cc cpp cxx c++ hh hpp hxx ipp',
  csharp: 'cs',
  php: 'php phtml inc',
  ruby: 'rb rake gemspec ru',
  shell: 'sh bash zsh ksh',
  workflow: '',
  dockerfile: 'dockerfile',
  terraform: 'tf tfvars',
  yaml: 'yml yaml',
  json: 'json',
  html: 'html htm vue svelte ejs erb hbs jinja j2 twig jsp cshtml',
  sql: 'sql',
};

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => EXTENSIONS[language].split(' ').map((extension) => [extension, language] as const)),
);

const BY_PATH: [RegExp, Language][] = [
  [/(^|\/)(\.github\/workflows\/[^/]+|action)\.ya?ml$/, 'workflow'],
  [/(^|\/)(docker|container)file(\.(?!(md|[jt]s|py|go|rb|rs|java|kt|cs|php)$)[^/]*)?$/, 'dockerfile'],
  [/(^|\/)(rake|gem)file$/, 'ruby'],
];

const BY_INTERPRETER: [RegExp, Language][] = [
  [/^#!.*\bnode\b/, 'javascript'],
  [/^#!.*\bpython/, 'python'],
  [/^#!.*\bruby\b/, 'ruby'],
  [/^#!.*\bphp\b/, 'php'],
  [/^#!.*\b(ba|z|k|da)?sh\b/, 'shell'],
];

const CPP_HEADER = /^[ \t]*(?:namespace \w|template ?<|class \w+ *[:{\n]|public:|#include <[a-z_]+>)/m;

/** The text tells a script by its first line, and a C++ header from a C one. */
export function languageOf(path: string, text = ''): Language | undefined {
  const lowered = path.toLowerCase();
  const extension = extname(lowered).slice(1);
  if (extension === 'h' && CPP_HEADER.test(text)) return 'cpp';
  return (
    BY_PATH.find(([pattern]) => pattern.test(lowered))?.[1] ??
    (extension ? BY_EXTENSION.get(extension) : undefined) ??
    BY_INTERPRETER.find(([pattern]) => pattern.test(text.slice(0, 200)))?.[1]
  );
}

export function hasProgramModel(language: Language | undefined): language is ProgramLanguage {
  return (PROGRAM_LANGUAGES as readonly unknown[]).includes(language);
}

const OTHER_PROGRAMS = new Set(
  `bat clj cljc cljs cmd cob coffee cr cshtml dart elm erb erl ex exs f90 fs gradle groovy hs jl jsp lua m ml mm nim pas
  pl pm ps1 r scala sol svelte swift vb vue zig`.split(/\s+/),
);

/** A program in a language that has no parser here. */
export function isOtherProgram(path: string): boolean {
  return OTHER_PROGRAMS.has(extname(path).slice(1).toLowerCase());
}

/** A file name that `languageOf` gives this language. */
export function samplePath(language: Language): string {
  return language === 'workflow' ? '.github/workflows/sample.yml' : `sample.${EXTENSIONS[language].split(' ')[0]}`;
}

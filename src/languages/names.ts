import { extname } from 'node:path';
import { DEFINITIONS } from './definitions.ts';
import { LANGUAGES, type Language, PROGRAM_LANGUAGES, type ProgramLanguage, type TextLanguage } from './list.ts';
import { embeddingsOf } from './templates/index.ts';

export { LANGUAGES, type Language, PROGRAM_LANGUAGES, type ProgramLanguage };

const TEXT_EXTENSIONS: Record<TextLanguage, string> = {
  shell: 'sh bash zsh ksh',
  workflow: '',
  dockerfile: 'dockerfile',
  terraform: 'tf tfvars',
  yaml: 'yml yaml',
  json: 'json',
  html: 'html htm xhtml ejs erb hbs handlebars mustache jinja jinja2 j2 njk twig jsp jspf cshtml razor gohtml tmpl',
  vue: 'vue',
  svelte: 'svelte',
  sql: 'sql',
};

function extensionsOf(language: Language): string[] {
  return hasProgramModel(language) ? DEFINITIONS[language].extensions : TEXT_EXTENSIONS[language].split(' ');
}

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => extensionsOf(language).map((extension) => [extension, language] as const)),
);

const BY_PATH: [RegExp, Language][] = [
  [/(^|\/)(\.github\/workflows\/[^/]+|action)\.ya?ml$/, 'workflow'],
  [/(^|\/)(docker|container)file(\.(?!(md|[jt]s|py|go|rb|rs|java|kt|cs|php)$)[^/]*)?$/, 'dockerfile'],
  [/(^|\/)(rake|gem)file$/, 'ruby'],
];

function byInterpreter(text: string): Language | undefined {
  const line = /^#!.{0,200}/.exec(text)?.[0];
  if (!line) return undefined;
  const program = PROGRAM_LANGUAGES.find((language) => DEFINITIONS[language].interpreter?.test(line));
  return program ?? (/\b(ba|z|k|da)?sh\b/.test(line) ? 'shell' : undefined);
}

const CPP_HEADER =
  /^[ \t]*(?:namespace \w|template ?<|class \w+ *[:{\n]|public:|#include <[a-z_]+>|struct \w+ *: |enum class |virtual \w)|^[^/*\n]*\w::\w/m;

/** The text tells a script by its first line, and a C++ header from a C one. */
export function languageOf(path: string, text = ''): Language | undefined {
  const lowered = path.toLowerCase();
  const extension = extname(lowered).slice(1);
  if (extension === 'h' && CPP_HEADER.test(text)) return 'cpp';
  return (
    BY_PATH.find(([pattern]) => pattern.test(lowered))?.[1] ??
    (extension ? BY_EXTENSION.get(extension) : undefined) ??
    byInterpreter(text)
  );
}

export function hasProgramModel(language: Language | undefined): language is ProgramLanguage {
  return (PROGRAM_LANGUAGES as readonly unknown[]).includes(language);
}

/** Every language whose rules read a file: its own, and those of the code that it holds. */
export function languagesOf(path: string, text = ''): Language[] {
  const own = languageOf(path, text);
  const held = embeddingsOf(path, text).filter(({ isTranslated }) => !isTranslated);
  const all = [own, covers('html', own) ? 'html' : own, ...held.map(({ language }) => language)] as const;
  return [...new Set(all)].filter((language) => language !== undefined);
}

/** Whether a rule that names one language reads text in another. */
export function covers(named: Language, actual: Language | undefined): boolean {
  return named === actual || (named === 'html' && (actual === 'vue' || actual === 'svelte'));
}

const OTHER_PROGRAMS = new Set(
  `bat clj cljc cljs cmd cob coffee cr dart elm erl ex exs f90 fs gradle groovy hs jl lua m ml mm nim pas
  pl pm ps1 r scala sol swift vb zig`.split(/\s+/),
);

/** A program in a language that has no parser here. */
export function isOtherProgram(path: string): boolean {
  return OTHER_PROGRAMS.has(extname(path).slice(1).toLowerCase());
}

/** A program in any language, or a component or template that is mostly one. */
export function mayHoldCode(path: string): boolean {
  return (
    hasProgramModel(languageOf(path)) ||
    isOtherProgram(path) ||
    /\.(vue|svelte|erb|ejs|jspf?|cshtml|razor)$/i.test(path)
  );
}

/** A file name that `languageOf` gives this language. */
export function samplePath(language: Language): string {
  return language === 'workflow' ? '.github/workflows/sample.yml' : `sample.${extensionsOf(language)[0]}`;
}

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

/** The languages that rules read as text. The last three may hold code in the languages above. */
const TEXT_LANGUAGES = [
  'shell',
  'workflow',
  'dockerfile',
  'terraform',
  'yaml',
  'json',
  'sql',
  'html',
  'vue',
  'svelte',
] as const;
export type TextLanguage = (typeof TEXT_LANGUAGES)[number];

export const LANGUAGES = [...PROGRAM_LANGUAGES, ...TEXT_LANGUAGES] as const;
export type Language = (typeof LANGUAGES)[number];

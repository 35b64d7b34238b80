import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';

interface PromptFile {
  version: number;
  templates: Record<string, string>;
}

let files: Record<string, PromptFile> | undefined;

function promptFiles(): Record<string, PromptFile> {
  return (files ??= JSON.parse(readFileSync(assetPath('prompts.json'), 'utf8')));
}

/** Such as `faults@1`. */
export function promptVersion(file: string): string {
  return `${file}@${promptFiles()[file]?.version}`;
}

export function promptVersions(): string[] {
  return Object.keys(promptFiles()).map(promptVersion);
}

/** A template from prompts/FILE.yaml. Values are put in once, so a `{{name}}` inside one stays text. */
export function fill(file: string, name: string, values: Record<string, string> = {}): string {
  const template = promptFiles()[file]?.templates[name];
  if (template === undefined) throw new Error(`prompts/${file}.yaml has no template ${name}`);
  return template.replace(/\{\{(\w+)\}\}/g, (_, key: string) => values[key] ?? '');
}

import { enginePackages } from './local/builds.ts';
import { promptVersions } from './prompts.ts';

export function engineVersion(): string {
  return `node-llama-cpp ${enginePackages()[0]?.version}`;
}

export function modelVersions(): { engine: string; prompts: string[] } {
  return { engine: engineVersion(), prompts: promptVersions() };
}

import { workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const [command = 'ocr', ...args] = workspace.getConfiguration('ocr').get<string[]>('command', []);
  const options = {
    // On Windows npm installs a batch file, which only a shell can start.
    shell: process.platform === 'win32' && command === 'ocr',
    // Windows would otherwise prefer a program of that name in the workspace.
    env: { ...process.env, NoDefaultCurrentDirectoryInExePath: '1' },
  };
  const documentSelector = [{ scheme: 'file' }];
  client = new LanguageClient('ocr', 'open-code-review', { command, args, options }, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.dispose();
}

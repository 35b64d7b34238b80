import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type CancellationToken, type Connection, MessageType, ShowMessageNotification } from 'vscode-languageserver';
import { problemOf } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { oneLine } from '../report/escape.ts';
import { plural } from '../core/phrases.ts';
import { coverageOf } from '../report/summary.ts';
import type { Download, ModelRequest } from '../reading/request.ts';
import type { Progress } from '../core/progress.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { OpenFile } from './open-file.ts';

const KEEP_LOADED_SECONDS = 600;

export function signalOf(token: CancellationToken): AbortSignal {
  const stop = new AbortController();
  token.onCancellationRequested(() => stop.abort());
  return stop.signal;
}

/** Has the model read these files, by address, and tells the user how far it got. */
export async function askModel(
  connection: Connection,
  files: [uri: string, file: OpenFile][],
  request: ModelRequest,
  signals: AbortSignal[],
): Promise<void> {
  const tell = (type: MessageType, message: string): Promise<void> =>
    connection.sendNotification(ShowMessageNotification.type, { type, message: oneLine(`ocr: ${message}`) });
  const progress = await connection.window.createWorkDoneProgress();
  const signal = AbortSignal.any([...signals, signalOf(progress.token)]);
  const onProgress = ({ message, done = 0, total }: Progress): void =>
    progress.report(total ? Math.floor((100 * done) / total) : 0, oneLine(message));
  let consent: Promise<boolean> | undefined;
  const mayDownload = (download: Download): Promise<boolean> => (consent ??= confirm(connection, download));
  const model = { ...request, mayDownload, summary: false, keepLoadedSeconds: KEEP_LOADED_SECONDS };

  progress.begin('Asking the model', 0, undefined, true);
  try {
    let changed = false;
    for (const [uri, file] of files) {
      const report = await file.ask({ model, signal, onProgress });
      if (!report || (report.coverage.hunks === 0 && report.status === 'pass')) continue;
      changed = true;
      const whole = report.model.state === 'complete' || report.model.state === 'not-needed';
      await tell(
        whole ? MessageType.Info : MessageType.Warning,
        `${basename(fileURLToPath(uri))}: ${outcomeOf(report)}`,
      );
    }
    if (!changed) await tell(MessageType.Info, 'There are no changed lines for the model to read.');
  } catch (error) {
    const { message, remedy } = problemOf(error, true);
    if (!signal.aborted) await tell(MessageType.Error, maskSecrets(`${message} ${remedy}`));
  } finally {
    progress.done();
  }
}

function outcomeOf(report: Report): string {
  const problems = report.problems.map(({ message, remedy }) => `${message} ${remedy}`);
  return [`${plural(report.findings.length, 'finding')}.`, coverageOf(report), ...problems].join(' ');
}

async function confirm(connection: Connection, { name, bytes }: Download): Promise<boolean> {
  const { sizeText } = await import('../llm/download.ts');
  const question = `ocr: The model ${oneLine(name)} is not here yet. Download it now (${sizeText(bytes)}, once)?`;
  const answer = await connection.window.showInformationMessage(question, { title: 'Download' }, { title: 'Not now' });
  return answer?.title === 'Download';
}

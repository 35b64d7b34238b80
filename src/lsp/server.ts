import {
  CodeActionKind,
  ErrorCodes,
  MarkupKind,
  type Range,
  ResponseError,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createConnection } from 'vscode-languageserver/node';
import type { Finding } from '../core/finding.ts';
import { VERSION } from '../core/version.ts';
import { unloadEngines } from '../llm/local/pool.ts';
import { askModel, signalOf } from './ask.ts';
import type { Settings } from './check.ts';
import { OpenFile, type View } from './open-file.ts';
import { hoverText } from './present.ts';

const ASK_COMMAND = 'ocr.askModel';

function findingsIn({ report, presenter }: View, { start, end }: Range): Finding[] {
  return report.findings.filter(({ line }) => {
    const range = presenter.rangeOf(line);
    return range.start.line <= end.line && start.line <= range.end.line;
  });
}

/** Serves one editor over standard input and output, until it leaves. */
export function startLanguageServer(settings: Settings): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const files = new Map<string, OpenFile>();
  const shutdown = new AbortController();
  let versionedEdits = false;

  connection.onInitialize(({ capabilities }) => {
    versionedEdits = capabilities.workspace?.workspaceEdit?.documentChanges ?? false;
    return {
      serverInfo: { name: 'ocr', version: VERSION },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        executeCommandProvider: { commands: [ASK_COMMAND] },
      },
    };
  });

  documents.onDidOpen(({ document }) => {
    const { uri } = document;
    if (!uri.startsWith('file:')) return;
    const publish = ({ version, report, presenter }: View): void => {
      const diagnostics = [...presenter.gaps(report), ...report.findings.map((it) => presenter.diagnostic(it))];
      void connection.sendDiagnostics({ uri, version, diagnostics });
    };
    files.get(uri)?.close();
    files.set(uri, new OpenFile(document, settings, publish));
  });
  documents.onDidChangeContent(({ document }) => files.get(document.uri)?.edited());
  // Other open files may use what was saved.
  documents.onDidSave(() => files.forEach((file) => file.refresh()));
  documents.onDidClose(({ document: { uri } }) => {
    files.get(uri)?.close();
    if (files.delete(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
  });

  connection.onHover(async ({ textDocument, position }) => {
    const view = await files.get(textDocument.uri)?.current();
    const texts = view ? findingsIn(view, { start: position, end: position }).map(hoverText) : [];
    return texts.length > 0 ? { contents: { kind: MarkupKind.Markdown, value: texts.join('\n\n---\n\n') } } : null;
  });

  connection.onCodeAction(async ({ textDocument, range, context }) => {
    const view = await files.get(textDocument.uri)?.current();
    if (!view || context.only?.every((kind) => kind !== CodeActionKind.QuickFix)) return [];
    return findingsIn(view, range).flatMap((finding) => view.presenter.action(finding, versionedEdits) ?? []);
  });

  connection.onExecuteCommand(async ({ command, arguments: uris = [] }, token) => {
    if (command !== ASK_COMMAND) return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    const unknown = uris.findIndex((uri) => !files.has(uri));
    if (unknown >= 0) return new ResponseError(ErrorCodes.InvalidParams, `${uris[unknown]} is not an open file.`);
    const chosen = [...files].filter(([uri]) => uris.length === 0 || uris.includes(uri));
    await askModel(connection, chosen, settings.model, [shutdown.signal, signalOf(token)]);
    return null;
  });

  connection.onShutdown(async () => {
    for (const file of files.values()) file.close();
    shutdown.abort();
    await unloadEngines();
  });

  documents.listen(connection);
  connection.listen();
}

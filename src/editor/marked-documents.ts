import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { DID_CHANGE, DID_CLOSE, DID_OPEN, LIMIT_MARKING, READING_SCHEME, SHOW_RANGES } from '../protocol/editor';
import type { Server } from './server';

const MARKED_ON_OPENING = /\.(?:abstract|nbib|ris)$/i;
const MEDLINE_START = /^\s*(?:PMID|PMC )- /;
const SCROLL_PAUSE_MS = 40;

function wantsMarksUnasked(document: vscode.TextDocument): boolean {
  const { uri, languageId } = document;
  if (uri.scheme === READING_SCHEME || MARKED_ON_OPENING.test(uri.path) || languageId === 'outcome-lens') return true;
  return languageId === 'plaintext' && MEDLINE_START.test(document.getText(new vscode.Range(0, 0, 10, 0)));
}

/** Which documents are marked. Only those are sent to the server, with their edits and what is on screen. */
export class MarkedDocuments implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChanged: vscode.Event<void> = this.changed.event;
  private readonly selections = new Map<vscode.TextDocument, vscode.Range | undefined>();
  /** Those whose marks the user cleared, which must not come back by themselves. */
  private readonly cleared = new Set<vscode.TextDocument>();
  private readonly subscriptions: vscode.Disposable;
  private scrollTimer?: NodeJS.Timeout;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      server.onStarted((client) => this.all.forEach((document) => this.send(document, client))),
      vscode.window.onDidChangeVisibleTextEditors(() => this.markVisible()),
      vscode.window.onDidChangeTextEditorVisibleRanges(
        ({ textEditor }) => this.has(textEditor.document) && this.scrolled(),
      ),
      vscode.workspace.onDidChangeTextDocument((event) => this.sendEdit(event)),
      // Changing a document's language closes and reopens it, without its editor changing.
      vscode.workspace.onDidOpenTextDocument(() => this.markVisible()),
      vscode.workspace.onDidCloseTextDocument((document) => {
        this.clear(document);
        this.cleared.delete(document);
      }),
    );
  }

  get all(): vscode.TextDocument[] {
    return [...this.selections.keys()];
  }

  has(document: vscode.TextDocument): boolean {
    return this.selections.has(document);
  }

  /** Marks those documents on screen that are marked without being asked. */
  markVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (!this.has(document) && !this.cleared.has(document) && wantsMarksUnasked(document)) void this.mark(document);
    }
    this.sendVisibleRanges();
  }

  async mark(document: vscode.TextDocument, selection?: vscode.Range): Promise<void> {
    const client = this.server.running;
    const isOpen = this.has(document);
    this.selections.set(document, selection);
    this.changed.fire();
    if (!client) await this.server.start();
    else if (isOpen) this.sendSelection(document, client);
    else this.send(document, client);
  }

  clear(document: vscode.TextDocument): void {
    if (!this.selections.delete(document)) return;
    this.cleared.add(document);
    this.server.notify(DID_CLOSE, { textDocument: { uri: document.uri.toString() } });
    this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.scrollTimer);
    this.subscriptions.dispose();
  }

  private send(document: vscode.TextDocument, client: LanguageClient): void {
    this.server.notify(DID_OPEN, client.code2ProtocolConverter.asOpenTextDocumentParams(document));
    this.sendVisibleRanges();
    this.sendSelection(document, client);
  }

  private sendSelection(document: vscode.TextDocument, { code2ProtocolConverter: convert }: LanguageClient): void {
    this.server.notify(LIMIT_MARKING, {
      uri: document.uri.toString(),
      selection: convert.asRange(this.selections.get(document)) ?? undefined,
    });
  }

  private sendEdit(event: vscode.TextDocumentChangeEvent): void {
    const { document } = event;
    const client = this.server.running;
    if (!client || !this.has(document)) return;
    const params = client.code2ProtocolConverter.asChangeTextDocumentParams(event, document.uri, document.version);
    if (event.contentChanges.length > 0) this.server.notify(DID_CHANGE, params);
  }

  private scrolled(): void {
    this.scrollTimer ??= setTimeout(() => {
      this.scrollTimer = undefined;
      this.sendVisibleRanges();
    }, SCROLL_PAUSE_MS);
  }

  private sendVisibleRanges(): void {
    const convert = this.server.running?.code2ProtocolConverter;
    if (!convert) return;
    const rangesOf = (document: vscode.TextDocument): vscode.Range[] =>
      vscode.window.visibleTextEditors.flatMap((editor) => (editor.document === document ? editor.visibleRanges : []));
    this.server.notify(
      SHOW_RANGES,
      Object.fromEntries(
        this.all.map((document) => [
          document.uri.toString(),
          rangesOf(document).map((range) => convert.asRange(range)),
        ]),
      ),
    );
  }
}

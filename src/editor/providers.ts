import * as vscode from 'vscode';
import type { DocumentLink, DocumentSymbol, Hover, LanguageClient } from 'vscode-languageclient/node';
import { MARKING_STATUS, OUTLINE_OUTDATED, READING_SCHEME } from '../protocol/editor';
import { REVIEW_CHANGED } from '../protocol/review';
import type { MarkedDocuments } from './marked-documents';
import type { Server } from './server';

const OUTLINE_REFRESH_MS = 2000;

/** The only commands that a hover may link to. */
const HOVER_COMMANDS = ['acceptOutcome', 'rejectOutcome', 'retypeOutcome', 'editMention', 'relabelSentence'].map(
  (name) => `outcomeLens.${name}`,
);

function withReviewLinks(hover: vscode.Hover | undefined): vscode.Hover | undefined {
  for (const part of hover?.contents ?? [])
    if (part instanceof vscode.MarkdownString) part.isTrusted = { enabledCommands: HOVER_COMMANDS };
  return hover;
}

/** Hovers, the Outline and links: the language server's answers, for marked documents alone. */
export class Providers implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private registered?: vscode.Disposable;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly server: Server,
    private readonly marked: MarkedDocuments,
  ) {
    server.on(REVIEW_CHANGED, () => (this.timer ??= setTimeout(() => this.refresh(), OUTLINE_REFRESH_MS)));
    server.on(OUTLINE_OUTDATED, () => this.refresh());
    server.on(MARKING_STATUS, ({ done, total, failure }) => {
      if (done === total || failure) this.refresh();
    });
    this.subscriptions = vscode.Disposable.from(
      marked.onChanged(() => this.refresh()),
      vscode.languages.registerHoverProvider('*', {
        provideHover: (document, position) =>
          this.ask('textDocument/hover', document, position, (convert, hover: Hover | null) =>
            withReviewLinks(convert.asHover(hover)),
          ),
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registered?.dispose();
    this.subscriptions.dispose();
  }

  /** The editor has no event for "my symbols have changed", but it asks again when a provider is registered. */
  private refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.registered?.dispose();
    const selector = this.marked.all.map(({ uri, languageId }) => ({ scheme: uri.scheme, language: languageId }));
    this.registered = vscode.Disposable.from(
      vscode.languages.registerDocumentSymbolProvider(
        selector,
        {
          provideDocumentSymbols: (document, token) =>
            this.ask('textDocument/documentSymbol', document, undefined, (convert, symbols: DocumentSymbol[] | null) =>
              convert.asDocumentSymbols(symbols, token),
            ),
        },
        { label: 'Outcome Lens' },
      ),
      vscode.languages.registerDocumentLinkProvider(
        { scheme: READING_SCHEME },
        {
          provideDocumentLinks: (document, token) =>
            this.ask('textDocument/documentLink', document, undefined, (convert, links: DocumentLink[] | null) =>
              convert.asDocumentLinks(links, token),
            ),
        },
      ),
    );
  }

  private async ask<Answer, Result>(
    method: string,
    document: vscode.TextDocument,
    position: vscode.Position | undefined,
    converted: (convert: LanguageClient['protocol2CodeConverter'], answer: Answer) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const client = this.server.running;
    if (!client || !this.marked.has(document)) return undefined;
    const params = {
      textDocument: { uri: document.uri.toString() },
      position: client.code2ProtocolConverter.asPosition(position),
    };
    return converted(client.protocol2CodeConverter, await client.sendRequest<Answer>(method, params));
  }
}

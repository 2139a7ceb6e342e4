import type { Connection, Range, TextDocumentContentChangeEvent, TextDocumentItem } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import { type DocumentReading, readDocument } from '../app/document-reading';
import { makeReadingView, type ReadingView } from '../app/reading-view';
import { fileError } from '../base/errors';
import { DOCUMENT_READ, MARKING_STATUS, PAINT, READING_SCHEME, type ServerSettings } from '../protocol/editor';
import { diagnosticsOf } from './diagnostics';
import { MarkedDocument } from './marked-document';
import { MarkingQueue } from './marking-queue';
import { PAINT_MARGIN, paintOf } from './paint';

/** The pause in typing after which a document is read again. */
const TYPING_PAUSE_MS = 150;

/** The marked documents. It keeps their records in step with their text, and tells the host what to paint. */
export class Workspace {
  readonly documents = new Map<string, MarkedDocument>();
  readonly queue: MarkingQueue;
  private readonly views = new Map<string, ReadingView>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** Documents whose old marks stay up until those on screen are ready, so that typing does not make them flicker. */
  private readonly edited = new WeakSet<MarkedDocument>();

  constructor(private readonly connection: Connection) {
    this.queue = new MarkingQueue(this.documents, (status, document, record) => {
      void connection.sendNotification(MARKING_STATUS, status);
      const isNearScreen = document
        ?.recordsInView(PAINT_MARGIN)
        .some(({ content }) => content.text === record?.content.text);
      if (document && status.failure) this.edited.delete(document);
      if (document && (isNearScreen || status.failure)) this.paint(document);
    });
  }

  configure(settings: ServerSettings): void {
    this.queue.configure(settings);
    this.documents.forEach((document) => this.paint(document));
  }

  open({ uri, languageId, version, text }: TextDocumentItem): void {
    this.documents.set(uri, new MarkedDocument(TextDocument.create(uri, languageId, version, text)));
  }

  /** Starts marking an open document, or a part of it. */
  limit(uri: string, selection?: Range): void {
    const document = this.documents.get(uri);
    if (!document) return;
    document.selection = selection && document.spanOf(selection);
    void this.read(document, true);
  }

  edit(uri: string, changes: TextDocumentContentChangeEvent[], version: number): void {
    const document = this.documents.get(uri);
    if (!document) return;
    document.edit(changes, version);
    this.edited.add(document);
    clearTimeout(this.timers.get(uri));
    this.timers.set(
      uri,
      setTimeout(() => void this.read(document, false), TYPING_PAUSE_MS),
    );
  }

  close(uri: string): void {
    clearTimeout(this.timers.get(uri));
    for (const map of [this.documents, this.views, this.timers]) map.delete(uri);
    void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    this.queue.wake();
  }

  show(visible: Record<string, Range[]>): void {
    for (const [uri, document] of this.documents) {
      document.visible = visible[uri] ?? [];
      this.paint(document);
    }
  }

  async readingView(uri: string, unsavedText?: string): Promise<ReadingView> {
    const view = await makeReadingView(URI.parse(URI.parse(uri).query).fsPath, unsavedText);
    this.views.set(uri, view);
    return view;
  }

  private async readingOf({ text, selection }: MarkedDocument): Promise<DocumentReading> {
    const uri = URI.parse(text.uri);
    if (uri.scheme !== READING_SCHEME) return readDocument(text.getText(), Utils.basename(uri), selection);
    const view = this.views.get(text.uri) ?? (await this.readingView(text.uri));
    // If the export has changed since the view was made, the host asks for the view again.
    return view.text === text.getText() ? view : { ...view, records: [] };
  }

  private async read(document: MarkedDocument, announce: boolean): Promise<void> {
    const { uri, version } = document.text;
    const reading = await this.readingOf(document).catch((error: unknown): DocumentReading => {
      const { message } = fileError('read', Utils.basename(URI.parse(uri)), error);
      return {
        records: [],
        problems: [],
        format: { name: 'unknown', readable: true },
        summary: message,
        warning: message,
      };
    });
    if (this.documents.get(uri) !== document || document.text.version !== version) return;
    document.setReading(reading, version);
    const { summary, warning, format } = reading;
    if (announce)
      void this.connection.sendNotification(DOCUMENT_READ, { uri, summary, warning, hardToRead: !format.readable });
    void this.connection.sendDiagnostics({ uri, version, diagnostics: diagnosticsOf(document, reading) });
    this.paint(document);
    this.queue.wake();
  }

  private paint(document: MarkedDocument): void {
    if (!document.isCurrent || this.documents.get(document.text.uri) !== document) return;
    if (this.edited.has(document) && document.recordsInView().some((record) => !document.marksOf(record))) return;
    this.edited.delete(document);
    void this.connection.sendNotification(PAINT, paintOf(document, this.queue.display));
  }
}

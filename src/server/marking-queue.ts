import type { DocumentRecord } from '../app/document-reading';
import { EngineKeeper } from '../app/engine-keeper';
import { messageOf } from '../base/errors';
import type { MarkingStatus, ServerSettings } from '../protocol/editor';
import type { ModelChoice } from '../protocol/engine';
import type { Marks, Outcome } from '../text/record';
import type { Schemes } from '../text/scheme';
import type { MarkedDocument } from './marked-document';

/** How marks are to be shown. */
export interface Display {
  schemes: Required<Schemes>;
  outcomesOf(marks: Marks | undefined): Outcome[];
}

/** Marks one record at a time, always the one that the user is likeliest to look at next. */
export class MarkingQueue {
  private engine = new EngineKeeper({});
  private threshold = 0;
  private missFewer = false;
  private failure?: string;
  private working = false;

  constructor(
    private readonly documents: ReadonlyMap<string, MarkedDocument>,
    private readonly onProgress: (status: MarkingStatus, document?: MarkedDocument, record?: DocumentRecord) => void,
  ) {}

  /** Undefined until a model has loaded. */
  get display(): Display | undefined {
    const schemes = this.engine.info?.schemes;
    return (
      schemes && {
        schemes,
        outcomesOf: (marks) => marks?.outcomes.filter(({ confidence }) => confidence >= this.threshold) ?? [],
      }
    );
  }

  get choice(): ModelChoice {
    return this.engine.choice;
  }

  configure({ choice, threshold, missFewer }: ServerSettings): void {
    [this.threshold, this.failure] = [threshold, undefined];
    if (JSON.stringify(choice) !== JSON.stringify(this.engine.choice) || missFewer !== this.missFewer) {
      this.missFewer = missFewer;
      this.engine.close();
      this.engine = new EngineKeeper(choice);
      for (const document of this.documents.values()) document.forgetMarks();
    }
    this.wake();
  }

  /** A record's marks with their attention, which is too bulky to keep for every record. */
  explain({ content }: DocumentRecord): Promise<Marks> {
    return this.engine.mark({ text: content.text, explain: true, missFewer: this.missFewer });
  }

  /** Call whenever there may be new work. */
  wake(): void {
    this.onProgress(this.status());
    if (!this.working) void this.work();
  }

  private async work(): Promise<void> {
    this.working = true;
    for (let job = this.next(); job && !this.failure; job = this.next()) {
      const [{ engine }, [document, record]] = [this, job];
      try {
        const marks = await engine.mark({ text: record.content.text, missFewer: this.missFewer });
        if (engine === this.engine) document.setMarks(record, marks);
      } catch (error) {
        if (engine === this.engine) this.failure = messageOf(error);
      }
      this.onProgress(this.status(), document, record);
    }
    this.working = false;
  }

  private next(): [MarkedDocument, DocumentRecord] | undefined {
    const priorities: ((document: MarkedDocument) => readonly DocumentRecord[])[] = [
      (document) => document.recordsInView(),
      (document) => document.recordsInView(3),
      (document) => document.records,
    ];
    for (const candidatesOf of priorities) {
      for (const document of this.documents.values()) {
        const record = candidatesOf(document).find((candidate) => !document.marksOf(candidate));
        if (record) return [document, record];
      }
    }
    return undefined;
  }

  private status(): MarkingStatus {
    const marked = [...this.documents.values()].flatMap((document) =>
      document.records.map((record) => document.marksOf(record)),
    );
    const { info } = this.engine;
    return {
      model: info?.name,
      device: info?.device,
      done: marked.filter(Boolean).length,
      total: marked.length,
      failure: this.failure,
    };
  }
}

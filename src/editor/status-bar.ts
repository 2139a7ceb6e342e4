import * as vscode from 'vscode';
import { MARKING_STATUS, type MarkingStatus } from '../protocol/editor';
import type { MarkedDocuments } from './marked-documents';
import { plain } from './messages';
import type { Server } from './server';

const STARTING: MarkingStatus = { done: 0, total: 0 };

function iconFor({ failure, done, total }: MarkingStatus): string {
  if (failure) return 'warning';
  return done < total ? 'sync~spin' : 'telescope';
}

/** The model, the device, progress, and any failure, which stays until it is mended. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('outcomeLens.status', vscode.StatusBarAlignment.Right, 200);
  private readonly subscriptions: vscode.Disposable;
  private status = STARTING;

  constructor(
    private readonly server: Server,
    private readonly marked: MarkedDocuments,
  ) {
    this.item.name = 'Outcome Lens';
    server.on(MARKING_STATUS, (status) => this.show(status));
    this.subscriptions = vscode.Disposable.from(
      this.item,
      marked.onChanged(() => this.show(this.status)),
      server.onStarted(() => this.show(STARTING)),
      server.onStopped(() =>
        this.show({ ...STARTING, failure: 'The language server has stopped. Restart it to go on marking.' }),
      ),
    );
  }

  /** What a click offers. */
  async explain(): Promise<void> {
    const actions = { 'Choose Model': 'chooseModel', Restart: 'restart', 'Show Log': 'showLog' };
    const labels = Object.keys(actions) as (keyof typeof actions)[];
    const chosen = this.status.failure
      ? await vscode.window.showErrorMessage(plain(this.status.failure), ...labels)
      : labels[0];
    if (chosen) await vscode.commands.executeCommand(`outcomeLens.${actions[chosen]}`);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private show(status: MarkingStatus): void {
    const { model, device, notice, done, total, failure } = status;
    if (notice && notice !== this.status.notice) this.server.log.appendLine(notice);
    if (failure && failure !== this.status.failure) this.server.log.appendLine(failure);
    this.status = status;

    const busy = done < total;
    const parts = failure
      ? ['failed']
      : [model?.replaceAll('$(', '('), device?.toUpperCase(), notice && 'GPU failed', busy && `${done}/${total}`];

    this.item.text = `$(${iconFor(status)}) ${['Outcome Lens', ...parts].filter(Boolean).join(' · ')}`;
    this.item.tooltip = failure ?? notice ?? `${done} of ${total} records marked. Click to choose a model.`;
    this.item.backgroundColor = failure ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
    this.item.command = 'outcomeLens.explainStatus';
    if (this.marked.all.length > 0) this.item.show();
    else this.item.hide();
  }
}

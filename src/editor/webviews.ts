import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf, UserError } from '../base/errors';
import type { Handlers } from '../protocol/calls';
import {
  FORWARDED_CALLS,
  type HostCalls,
  type HostMessage,
  type Page,
  type PanelCalls,
  type PanelMessage,
} from '../protocol/panel';
import { hostCalls } from './host-calls';
import type { Runs } from './runs';
import type { Server } from './server';

const TITLES: Record<Page['name'], string> = {
  runs: 'Training',
  new: 'New Training Run',
  run: 'Run',
  compare: 'Compare Runs',
  align: 'Align Corpora',
  attention: 'Attention',
  overview: 'Outcome Overview',
};

/** The Training view and the panel beside it. Both show the same bundle, and ask for things through one contract. */
export class Webviews implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly calls: Handlers<HostCalls>;
  private panel?: vscode.WebviewPanel;
  private page: Page = { name: 'runs' };
  private pageListener?: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    runs: Runs,
  ) {
    this.calls = hostCalls(runs, (page) => this.open(page));
    this.subscriptions = vscode.window.registerWebviewViewProvider('outcomeLens.training', {
      resolveWebviewView: ({ webview }) => this.connect(webview, () => ({ name: 'runs' })),
    });
  }

  open(page: Page, beside = false): void {
    this.pageListener?.dispose();
    const viewColumn = beside ? vscode.ViewColumn.Beside : (this.panel?.viewColumn ?? vscode.ViewColumn.Active);
    if (this.panel) this.panel.reveal(viewColumn, beside);
    else {
      // Kept while hidden, so that a form or an alignment is still there on coming back.
      this.panel = vscode.window.createWebviewPanel(
        'outcomeLens.panel',
        '',
        { viewColumn, preserveFocus: beside },
        { retainContextWhenHidden: true },
      );
      this.panel.onDidDispose(() => {
        this.panel = undefined;
        this.pageListener?.dispose();
      });
      this.connect(this.panel.webview, () => this.page);
    }
    this.panel.title = page.name === 'run' ? `Run: ${path.basename(page.folder)}` : TITLES[page.name];
    this.update(page);
  }

  update(page: Page): void {
    this.page = page;
    void this.panel?.webview.postMessage({ page } satisfies HostMessage);
  }

  /** Keeps a listener for as long as the present page is open. */
  whileOpen(listener: vscode.Disposable): void {
    this.pageListener = listener;
  }

  closeIf(holds: (page: Page) => boolean): void {
    if (holds(this.page)) this.panel?.dispose();
  }

  dispose(): void {
    this.panel?.dispose();
    this.subscriptions.dispose();
  }

  private connect(webview: vscode.Webview, pageOf: () => Page): void {
    const root = vscode.Uri.joinPath(this.context.extensionUri, 'dist', 'panel');
    const [script, styles] = ['main.js', 'styles.css'].map((name) =>
      webview.asWebviewUri(vscode.Uri.joinPath(root, name)).toString(),
    );
    const icons = webview.asWebviewUri(vscode.Uri.joinPath(root, 'codicon.css')).toString();
    const { cspSource } = webview;
    webview.options = { enableScripts: true, localResourceRoots: [root] };
    webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${cspSource}; style-src ${cspSource}; font-src ${cspSource}">
<title>Outcome Lens</title>
<link rel="stylesheet" href="${icons}">
<link rel="stylesheet" href="${styles}">
</head>
<body><main></main><script src="${script}"></script></body>
</html>`;
    webview.onDidReceiveMessage(async (message: PanelMessage) => {
      const reply: HostMessage =
        'ready' in message
          ? { page: pageOf() }
          : await this.answer(message.call, message.params).then(
              (result) => ({ id: message.id, result }),
              (error: unknown) => ({ id: message.id, error: messageOf(error) }),
            );
      await Promise.resolve(webview.postMessage(reply)).catch(() => undefined);
    });
  }

  private async answer(call: keyof PanelCalls, params: unknown): Promise<unknown> {
    if (Object.hasOwn(this.calls, call)) return this.calls[call as keyof HostCalls](params as never);
    if (!Object.hasOwn(FORWARDED_CALLS, call)) throw new Error(`There is no call named ${call}.`);
    const forwarded = call as keyof typeof FORWARDED_CALLS;
    if (FORWARDED_CALLS[forwarded] && !vscode.workspace.isTrusted)
      throw new UserError('This needs a trusted workspace.');
    return this.server.call(forwarded, params as never);
  }
}

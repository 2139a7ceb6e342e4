import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { unique } from '../base/lists';
import type { Handlers } from '../protocol/calls';
import { type HostCalls, type Page, PANEL_COMMANDS } from '../protocol/panel';
import type { Runs } from './runs';
import { modelFolder, setting, workspaceFolder } from './settings';

/** What a page asks of the editor itself. */
export function hostCalls(runs: Runs, open: (page: Page) => void): Handlers<HostCalls> {
  return {
    open,
    listRuns: () => runs.list(),
    listCorpora: () => runs.corpora(),
    surroundings: () => ({
      trusted: vscode.workspace.isTrusted,
      workspace: workspaceFolder(),
      models: unique(
        [setting('outcomeModel'), setting('sentenceModel')].flatMap((location) => modelFolder(location) ?? []),
      ),
    }),
    command: async ({ name, folder }) => {
      if (PANEL_COMMANDS.includes(name)) await vscode.commands.executeCommand(`outcomeLens.${name}`, folder);
    },
    askForTrust: async () => void (await vscode.commands.executeCommand('workbench.trust.manage')),
    browse: async ({ folder }) =>
      (await vscode.window.showOpenDialog({ canSelectFolders: folder, canSelectFiles: !folder }))?.[0].fsPath ?? null,
    save: async ({ name, content }) => {
      const file = await vscode.window.showSaveDialog({
        defaultUri: vscode.Uri.file(path.join(workspaceFolder() ?? homedir(), path.basename(name))),
      });
      if (file) await vscode.workspace.fs.writeFile(file, Buffer.from(content));
    },
  };
}

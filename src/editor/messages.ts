import * as vscode from 'vscode';
import { messageOf } from '../base/errors';

/** Notifications turn [text](target) into a link that can run commands, and messages quote file names. */
export function plain(message: string): string {
  return message.replaceAll('](', '] (');
}

export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(plain(messageOf(error)));
}

/** Asks for the workspace to be trusted if it is not, and says whether it is. */
export function requireTrust(purpose: string): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(
      `${purpose} needs a trusted workspace, because model files are read by native code.`,
      'Manage Workspace Trust',
    )
    .then((chosen) => chosen && vscode.commands.executeCommand('workbench.trust.manage'));
  return false;
}

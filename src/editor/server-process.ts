import { type ChildProcess, fork } from 'node:child_process';
import type { MessageTransports } from 'vscode-languageclient/node';

/** How long a server that was asked to exit may take. */
const EXIT_GRACE_MS = 2000;

/** The language server's process. The client could start it, but only once loaded, and the two can load side by side. */
export class ServerProcess {
  private child: ChildProcess;

  constructor(
    private readonly bundle: string,
    private readonly log: (text: string) => void,
  ) {
    this.child = this.launch();
  }

  /** The client connects again after a crash, which takes a new process. */
  async connect(): Promise<MessageTransports> {
    const { IPCMessageReader, IPCMessageWriter } = await import('vscode-languageserver-protocol/node');
    if (!this.child.connected) this.child = this.launch();
    return { reader: new IPCMessageReader(this.child), writer: new IPCMessageWriter(this.child) };
  }

  killIfItLingers(): void {
    setTimeout(() => this.child.kill('SIGKILL'), EXIT_GRACE_MS).unref();
  }

  private launch(): ChildProcess {
    const child = fork(this.bundle, ['--node-ipc', `--clientProcessId=${process.pid}`], {
      // Reading an export makes much short-lived garbage, which Node's small default space collects too often.
      execArgv: ['--min-semi-space-size=16'],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      // Unlike JSON, this copies a document's text without looking at each character.
      serialization: 'advanced',
      silent: true,
    });
    for (const output of [child.stdout, child.stderr]) output?.setEncoding('utf8').on('data', this.log);
    return child.on('error', ({ message }) => this.log(`${message}\n`));
  }
}

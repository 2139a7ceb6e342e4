import {
  createMessageConnection,
  ErrorCodes,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  type RequestType,
  ResponseError,
} from 'vscode-jsonrpc/node';
import { messageOf } from '../base/errors';

/** A child process's end of the line to its parent, without whom it never lives on. */
export function connectToParent(): MessageConnection {
  process.on('disconnect', () => process.exit());
  // Ctrl-C reaches the whole process group, but what happens then is for the parent to decide.
  process.on('SIGINT', () => undefined);
  return createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
}

/** Answers a request. A failure arrives with its own message, not wrapped in one about the request. */
export function answer<P, R>(
  connection: { onRequest(method: string, handler: (params: P) => Promise<unknown>): unknown },
  type: RequestType<P, R, void> | { method: string },
  handler: (params: P) => Promise<R>,
): void {
  connection.onRequest(type.method, async (params: P) => {
    try {
      return await handler(params);
    } catch (error) {
      return new ResponseError(ErrorCodes.InternalError, messageOf(error));
    }
  });
}

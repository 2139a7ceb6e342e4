import type { Caller } from '../protocol/calls';
import type { HostMessage, Page, PanelCalls, PanelMessage } from '../protocol/panel';

declare function acquireVsCodeApi(): { postMessage(message: PanelMessage): void };

const host = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
let lastId = 0;

export const call: Caller<PanelCalls> = (name, params) =>
  new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    host.postMessage({ id: lastId, call: name, params });
  });

/** Starts listening to the host, which answers at once with the page to show. */
export function connect(show: (page: Page) => void): void {
  window.addEventListener('message', ({ data }: MessageEvent<HostMessage>) => {
    if ('page' in data) return show(data.page);
    if (data.error === undefined) waiting.get(data.id)?.resolve(data.result as never);
    else waiting.get(data.id)?.reject(new Error(data.error));
    waiting.delete(data.id);
  });
  host.postMessage({ ready: true });
}

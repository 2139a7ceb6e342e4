// The language server process.
import { createConnection } from 'vscode-languageserver/node';
import { handleMarking } from './marking-handlers';
import { Workspace } from './workspace';

const connection = createConnection();
const workspace = new Workspace(connection);

// It declares no capabilities: the host opens the documents that are marked, and registers providers for those alone.
connection.onInitialize(() => ({ capabilities: {} }));
handleMarking(connection, workspace);
connection.listen();

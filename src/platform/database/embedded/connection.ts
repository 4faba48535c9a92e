import type { Socket } from 'node:net';
import {
  buildMessage,
  FRONTEND,
  greeting,
  HEADER_BYTES,
  MessageReader,
  PROTOCOL_MAJOR_VERSION,
  statementNameOffset,
} from './protocol.js';
import { ListenedChannels } from './channels.js';

// After one of these, the client waits for an answer.
const ENDS_BATCH = new Set([FRONTEND.sync, FRONTEND.query, FRONTEND.flush]);

let connectionCount = 0;
let statementCount = 0;

/** One client of the bridge: what it has sent, and what it believes its session holds. */
export class Connection {
  readonly id = ++connectionCount;
  /** Runs of messages that are ready for the engine, oldest first. */
  readonly batches: Buffer[][] = [];
  readonly listened = new ListenedChannels();
  private readonly reader = new MessageReader();
  /** From the client's name for a prepared statement to a name that nobody else uses. */
  private readonly statementNames = new Map<string, string>();
  private unfinishedBatch: Buffer[] = [];
  private greeted = false;

  constructor(readonly socket: Socket) {}

  /** Throws if the bytes are not the PostgreSQL protocol. */
  receive(chunk: Buffer): void {
    for (const message of this.reader.read(chunk)) {
      const type = message.readUInt8(0);
      if (!this.greeted) {
        this.greet(message);
      } else if (type === FRONTEND.terminate) {
        this.socket.end();
      } else {
        this.unfinishedBatch.push(this.renameStatement(message));
        if (!ENDS_BATCH.has(type)) continue;
        this.batches.push(this.unfinishedBatch);
        this.unfinishedBatch = [];
      }
    }
  }

  /** The messages that free this connection's prepared statements. */
  closeStatements(): Buffer {
    const names = [...this.statementNames.values()];
    const closes = names.map((name) => buildMessage(FRONTEND.close, `S${name}`));
    return Buffer.concat([...closes, buildMessage(FRONTEND.sync)]);
  }

  private greet(startup: Buffer): void {
    if (startup.readUInt16BE(HEADER_BYTES) !== PROTOCOL_MAJOR_VERSION) {
      throw new Error('Encryption is not supported, and requests to cancel have their own socket.');
    }
    this.greeted = true;
    this.socket.write(greeting(this.id));
  }

  private renameStatement(message: Buffer): Buffer {
    const start = statementNameOffset(message);
    if (start === undefined || message[start] === 0) return message;
    const end = message.indexOf(0, start);
    const name = message.toString('utf8', start, end);
    const unique = this.statementNames.get(name) ?? `bridged_${++statementCount}`;
    this.statementNames.set(name, unique);
    const before = message.subarray(HEADER_BYTES, start);
    return buildMessage(message.readUInt8(0), before, unique, message.subarray(end + 1));
  }
}

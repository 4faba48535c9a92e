// The parts of PostgreSQL's wire protocol that the bridge looks at. A message is a type byte,
// a 32-bit length that counts itself, and a body. A connection's first message has no type byte.

const code = (letter: string): number => letter.charCodeAt(0);

export const FRONTEND = {
  bind: code('B'),
  close: code('C'),
  describe: code('D'),
  flush: code('H'),
  parse: code('P'),
  query: code('Q'),
  sync: code('S'),
  terminate: code('X'),
};

export const BACKEND = {
  authentication: code('R'),
  backendKey: code('K'),
  commandComplete: code('C'),
  dataRow: code('D'),
  error: code('E'),
  notice: code('N'),
  notification: code('A'),
  parameterStatus: code('S'),
  readyForQuery: code('Z'),
};

export const STATUS = { idle: code('I'), failed: code('E') };

export const HEADER_BYTES = 5;
export const PROTOCOL_MAJOR_VERSION = 3;

export function buildMessage(type: number, ...parts: (Buffer | string)[]): Buffer {
  const body = parts.map((part) => (typeof part === 'string' ? Buffer.from(`${part}\0`) : part));
  const message = Buffer.concat([Buffer.of(type, 0, 0, 0, 0), ...body]);
  message.writeUInt32BE(message.length - 1, 1);
  return message;
}

export function queryMessage(sql: string): Buffer {
  return buildMessage(FRONTEND.query, sql);
}

/** `connectionId` stands where a server gives its process's id, which a request to cancel quotes. */
export function greeting(connectionId: number): Buffer {
  const key = Buffer.alloc(8);
  key.writeInt32BE(connectionId);
  return Buffer.concat([
    buildMessage(BACKEND.authentication, Buffer.alloc(4)),
    buildMessage(BACKEND.parameterStatus, 'client_encoding', 'UTF8'),
    buildMessage(BACKEND.backendKey, key),
    buildMessage(BACKEND.readyForQuery, Buffer.of(STATUS.idle)),
  ]);
}

/** The code of the bridge's own notice, whose text is for how many milliseconds a statement kept all others out. */
export const SESSION_HELD = 'GL001';

export function sessionHeldNotice(milliseconds: number): Buffer {
  return buildMessage(BACKEND.notice, 'SDEBUG', `C${SESSION_HELD}`, `M${Math.round(milliseconds)}`, '');
}

const CANCEL_REQUEST = { bytes: 16, code: 80_877_102 };

export function cancelRequest(processId: number, secretKey: number): Buffer {
  const request = Buffer.alloc(CANCEL_REQUEST.bytes);
  [CANCEL_REQUEST.bytes, CANCEL_REQUEST.code, processId, secretKey].forEach((number, position) =>
    request.writeInt32BE(number, 4 * position),
  );
  return request;
}

export function connectionToCancel(request: Buffer): number | undefined {
  return request.length === CANCEL_REQUEST.bytes ? request.readInt32BE(8) : undefined;
}

export function readString(message: Buffer, start: number): string {
  return message.toString('utf8', start, message.indexOf(0, start));
}

/** Splits whole messages without copying them. */
export function splitMessages(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const end = start + 1 + bytes.readUInt32BE(start + 1);
    messages.push(bytes.subarray(start, end));
    start = end;
  }
  return messages;
}

export function firstColumn(dataRow: Buffer): string {
  const start = HEADER_BYTES + 6; // After the number of columns and the first one's length.
  return dataRow.toString('utf8', start, start + dataRow.readInt32BE(start - 4));
}

export function channelOf(notification: Buffer): string {
  return readString(notification, HEADER_BYTES + 4); // After the sender's process id.
}

/** The SQL of a Query or Parse message. */
export function sqlOf(message: Buffer): string {
  if (message[0] === FRONTEND.query) return readString(message, HEADER_BYTES);
  if (message[0] === FRONTEND.parse) return readString(message, message.indexOf(0, HEADER_BYTES) + 1);
  return '';
}

/** Where a message names a prepared statement, if it does. */
export function statementNameOffset(message: Buffer): number | undefined {
  switch (message[0]) {
    case FRONTEND.parse:
      return HEADER_BYTES;
    case FRONTEND.bind:
      return message.indexOf(0, HEADER_BYTES) + 1; // After the portal's name.
    case FRONTEND.describe:
    case FRONTEND.close:
      return message[HEADER_BYTES] === code('S') ? HEADER_BYTES + 1 : undefined;
    default:
      return undefined;
  }
}

/** Cuts a client's bytes into messages. Chunks are joined only when a message is complete. */
export class MessageReader {
  // A stand-in type byte gives the first message the shape of all others.
  private chunks: Buffer[] = [Buffer.of(0)];
  private buffered = 1;
  private needed = HEADER_BYTES;

  read(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    const messages: Buffer[] = [];
    for (;;) {
      this.needed = rest.length < HEADER_BYTES ? HEADER_BYTES : 1 + rest.readUInt32BE(1);
      if (this.needed < HEADER_BYTES) throw new Error('A message is shorter than its header.');
      if (rest.length < this.needed) break;
      messages.push(rest.subarray(0, this.needed));
      rest = rest.subarray(this.needed);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.buffered = rest.length;
    return messages;
  }
}

import type { IncomingMessage } from 'node:http';
import readStream from 'raw-body';
import { HttpRefusal } from './http-replies.js';

const MAX_BODY_BYTES = 4 * 1024 * 1024;

export function readBody(request: IncomingMessage, limit = MAX_BODY_BYTES): Promise<Buffer> {
  return readStream(request, { limit, length: request.headers['content-length'] }).catch(
    (error: { status?: number }) => {
      if (error.status !== 413) throw new HttpRefusal(400, 'The request body was cut short.');
      // Closing on a client that is still sending would hide the answer from it.
      request.resume();
      const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KB` : `${limit / 2 ** 20} MB`;
      throw new HttpRefusal(413, `The request body is over the limit of ${size}.`);
    },
  );
}

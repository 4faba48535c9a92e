import type { IncomingMessage } from 'node:http';
import { messageOf } from '../../platform/index.js';
import { HttpRefusal } from '../http/http-replies.js';
import { readBody } from '../http/read-body.js';

const MAX_JSON_NESTING = 100;

export function readJsonBytes(request: IncomingMessage): Promise<Buffer> {
  if (!request.headers['content-type']?.toLowerCase().startsWith('application/json')) {
    throw new HttpRefusal(415, 'Send the request as JSON, with the header "Content-Type: application/json".');
  }
  return readBody(request);
}

export function parseJson(body: Buffer): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body.toString());
  } catch (error) {
    throw new HttpRefusal(400, `The request body is not JSON: ${messageOf(error)}`);
  }
  if (isDeeperThan(MAX_JSON_NESTING, parsed)) {
    throw new HttpRefusal(400, `The request body is nested deeper than ${MAX_JSON_NESTING} levels.`);
  }
  return parsed;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

// GraphQL over HTTP (https://graphql.github.io/graphql-over-http/draft/): reads what is asked.
import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { messageOf } from '../../platform/index.js';
import { HttpRefusal } from '../http/http-replies.js';
import { readBody } from '../http/read-body.js';
import { RequestError } from './errors.js';

const MAX_JSON_NESTING = 100;
const JSON_PARAMETERS = ['variables', 'extensions'];

const persistedQuery = z.object({ version: z.literal(1), sha256Hash: z.string() });
const requestSchema = z.object({
  query: z.string().nullish(),
  operationName: z.string().nullish(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  extensions: z.object({ persistedQuery: persistedQuery.nullish() }).nullish(),
});

export type GraphqlRequest = z.output<typeof requestSchema>;

/** Undefined for a GET or a HEAD. */
export function readPostedBytes(request: IncomingMessage): Promise<Buffer> | undefined {
  const { method, headers } = request;
  if (method === 'GET' || method === 'HEAD') return undefined;
  if (method !== 'POST') {
    throw new RequestError('BAD_REQUEST', ['Use GET or POST.'], 405, { allow: 'GET, POST' });
  }
  if (!headers['content-type']?.toLowerCase().startsWith('application/json')) {
    throw new HttpRefusal(415, 'Send the request as JSON, with the header "Content-Type: application/json".');
  }
  return readBody(request);
}

export function readRequest(search: string, body: Buffer | undefined): GraphqlRequest {
  const { data, error } = requestSchema.safeParse(body ? parseBody(body) : parseAddress(search));
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'The request'}: ${message}`);
  throw new RequestError('BAD_REQUEST', faults);
}

function parseBody(body: Buffer): unknown {
  return parseJson(body.toString(), (fault) => new HttpRefusal(400, `The request body ${fault}`));
}

function parseAddress(search: string): unknown {
  const parameters = new URLSearchParams(search);
  const given = Object.keys(requestSchema.shape).filter((name) => parameters.has(name));
  return Object.fromEntries(
    given.map((name) => {
      const refuse = (fault: string): Error =>
        new RequestError('BAD_REQUEST', [`The parameter ${name} ${fault}`]);
      const [text = '', repeated] = parameters.getAll(name);
      // A CDN might key its copy by the other one.
      if (repeated !== undefined) throw refuse('may be given only once.');
      return [name, JSON_PARAMETERS.includes(name) ? parseJson(text, refuse) : text];
    }),
  );
}

function parseJson(text: string, refuse: (fault: string) => Error): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw refuse(`is not JSON: ${messageOf(error)}`);
  }
  if (isDeeperThan(MAX_JSON_NESTING, parsed)) {
    throw refuse(`is nested deeper than ${MAX_JSON_NESTING} levels.`);
  }
  return parsed;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

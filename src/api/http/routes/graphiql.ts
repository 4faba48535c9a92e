import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { packagePath, Refusal } from '../../../platform/index.js';
import type { Route } from './route.js';

const TYPE_OF_EXTENSION: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
};

const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:";

export const graphiqlRoute: Route = {
  method: 'GET',
  path: /^\/graphiql(?:\/(.+))?$/,
  answer: (_, { response, parts: [name] }) => sendGraphiqlFile(response, name ?? 'index.html'),
};

/** Serves a file that the build put in `dist/graphiql`. The page loads nothing from anywhere else. */
export async function sendGraphiqlFile(response: ServerResponse, name: string): Promise<void> {
  const type = /^[\w.-]+$/.test(name) && TYPE_OF_EXTENSION[extname(name)];
  const content = type && (await readFile(packagePath('dist', 'graphiql', name)).catch(() => null));
  if (!content) throw new Refusal('NOT_FOUND', 'There is no such file.');
  response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY });
  response.end(content);
}

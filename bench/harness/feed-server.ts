import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Serves each document at `/INDEX` on loopback, with an ETag. */
export async function serveFeeds(feeds: string[]): Promise<{ urls: string[]; stop(): void }> {
  const server = createServer((request, response) => {
    const index = Number(request.url?.slice(1));
    const etag = `"${index}"`;
    if (request.headers['if-none-match'] === etag) response.writeHead(304).end();
    else response.writeHead(200, { 'content-type': 'application/rss+xml', etag }).end(feeds[index]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    urls: feeds.map((_, index) => `http://127.0.0.1:${port}/${index}`),
    stop() {
      server.close().closeAllConnections();
    },
  };
}

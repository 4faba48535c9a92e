import { serve } from '../support/loopback.js';
import type { startNewsroom } from './newsroom.js';

const FIELDS = ['externalId', 'title', 'url', 'authors', 'doi', 'venue', 'text', 'pdfUrl', 'publishedAt'];

export const PAPER = {
  title: 'Tidal drag on harbour ferries',
  authors: ['Ada Sample', 'Bo Plácehölder'],
  venue: 'Sample Letters',
};

/** A searchable source on loopback that answers every query with `papers`. */
export async function addService(
  room: Awaited<ReturnType<typeof startNewsroom>>,
  papers: object[],
  input = {},
) {
  const service = { papers, status: 200, hangs: false, queries: [] as (string | null)[] };
  const origin = await serve((request, response) => {
    service.queries.push(new URL(request.url!, origin).searchParams.get('q'));
    if (!service.hangs) response.writeHead(service.status).end(JSON.stringify(service.papers));
  });
  const config = { query: 'saved words', fields: Object.fromEntries(FIELDS.map((field) => [field, field])) };
  const id = await room.add({ adapter: 'json-api', url: `${origin}/?q={query}`, config, ...input });
  return Object.assign(service, { id });
}

import { json } from 'node:stream/consumers';
import { serve } from '../../support/loopback.js';

// Synthetic stand-ins for the services. Each refuses what its original refuses, and lists papers newest first.

const today = () => new Date().toISOString().slice(0, 10);
const from = (papers, day) => papers.filter((paper) => !day || paper.day >= day);
const refuse = (reason) => ({ status: 400, body: reason });
const each = (papers, write) => papers.map(write).join('');

function crossref({ path, query }, papers) {
  if (path !== '/works') return undefined;
  if (!query.query || !query.cursor || query.rows > 1000) return refuse('bad list');
  if (/published|issued/.test(query.sort)) return refuse('sort-criteria-incompatible-with-cursor');
  const found = from(papers, query.filter?.match(/from-created-date:([\d-]+)/)?.[1]);
  const start = query.cursor === '*' ? 0 : Number(query.cursor.slice('c+'.length));
  const items = found.slice(start, start + Math.min(query.rows, 40));
  const message = {
    'total-results': found.length,
    'next-cursor': `c+${start + items.length}`,
    items: items.map(({ n }) => ({ DOI: `10.5555/${n}`, title: [`Paper ${n}`] })),
  };
  return { body: { status: 'ok', message } };
}

export const SERVICES = {
  crossref,
  wiley: (request, papers) =>
    request.query.filter?.includes('member:311') ? crossref(request, papers) : refuse('not only Wiley'),

  sru({ path, query, headers, url }, papers) {
    if (path !== '/action/sru') return undefined;
    if (!headers.cookie) return { status: 302, headers: { 'set-cookie': 'seen=1', location: url } };
    if (query.maximumRecords > 20 || query.startRecord < 1) return refuse('bad range');
    const found = from(papers, query.query.match(/dc\.date>([\d-]+)/)?.[1]);
    const records = each(
      found.slice(query.startRecord - 1).slice(0, query.maximumRecords),
      ({ n }) =>
        `<zs:record><zs:recordData><dc:dc><dc:identifier>10.5555/${n}@x</dc:identifier><dc:title>Paper ${n}</dc:title></dc:dc></zs:recordData></zs:record>`,
    );
    return {
      body: `<zs:searchRetrieveResponse><zs:numberOfRecords>${found.length}</zs:numberOfRecords><zs:records>${records}</zs:records></zs:searchRetrieveResponse>`,
    };
  },

  sciencedirect({ method, path, query, headers, body }, papers) {
    if (headers['x-els-apikey'] !== 'key') return { status: 401 };
    const pii = path.match(/^\/content\/article\/pii\/S(\d+)$/)?.[1];
    if (pii && query.view === 'META_ABS') {
      const coredata = {
        pii: `S-${pii}`,
        'dc:title': `Paper ${pii}`,
        'dc:description': `Abstract\n On ${pii}.`,
      };
      return { body: { 'full-text-retrieval-response': { coredata } } };
    }
    if (method !== 'PUT' || path !== '/content/search/sciencedirect') return undefined;
    const { offset, show } = body.display;
    if (![10, 25, 50, 100].includes(show)) return refuse('bad size');
    const found = from(papers, body.loadedAfter?.slice(0, 10));
    const results = found
      .slice(offset, offset + show)
      .map(({ n }) => ({ pii: `S${n}`, title: `Paper ${n}` }));
    return { body: { resultsFound: found.length, results } };
  },

  citeseerx({ method, path, body }, papers) {
    if (method !== 'POST' || path !== '/api/search') return undefined;
    const page = papers.slice((body.page - 1) * body.pageSize, body.page * body.pageSize);
    const response = page.map(({ n }) => ({ id: `a${n}`, title: `Paper ${n}` }));
    return { body: { total_results: papers.length, response } };
  },

  arxiv({ path, query }, papers) {
    if (path !== '/api/query') return undefined;
    if (!query.search_query.includes('all:') || query.max_results > 2000) return refuse('bad query');
    const day = query.search_query.match(/submittedDate:\[(\d{4})(\d\d)(\d\d)0000 TO \d{12}\]/);
    const found = from(papers, day?.slice(1).join('-'));
    const entries = each(
      found.slice(Number(query.start)).slice(0, Math.min(query.max_results, 40)),
      ({ n }) => `<entry><id>http://arxiv.org/abs/2401.${10_000 + n}v2</id><title>Paper ${n}</title></entry>`,
    );
    return {
      body: `<feed><o:totalResults>${found.length}</o:totalResults><o:startIndex>${query.start}</o:startIndex>${entries}</feed>`,
    };
  },

  openalex({ path, query }, papers) {
    if (path !== '/works') return undefined;
    if (query.per_page > 100 || /created|updated/.test(query.filter)) return refuse('paid or too large');
    const found = from(papers, query.filter?.match(/from_publication_date:([\d-]+)/)?.[1]);
    const start = query.cursor === '*' ? 0 : Number(query.cursor);
    const end = start + Number(query.per_page);
    const results = found
      .slice(start, end)
      .map(({ n }) => ({ id: `https://openalex.org/W${n}`, title: `Paper ${n}` }));
    return {
      body: { meta: { count: found.length, next_cursor: end < found.length ? `${end}` : null }, results },
    };
  },

  pubmed({ path, query }, papers) {
    if (path === '/entrez/eutils/efetch.fcgi') {
      const ids = query.id.split(',').reverse();
      if (ids.length > 200) return refuse('too many ids');
      const records = each(
        ids,
        (id) =>
          `<PubmedArticle><MedlineCitation><PMID>${id}</PMID><Article><ArticleTitle>Paper ${id}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`,
      );
      return { body: `<PubmedArticleSet>${records}</PubmedArticleSet>` };
    }
    if (path !== '/entrez/eutils/esearch.fcgi') return undefined;
    const found = from(papers, query.maxdate && query.mindate.replaceAll('/', '-'));
    const idlist = found
      .slice(Number(query.retstart))
      .slice(0, query.retmax)
      .map(({ n }) => `${n}`);
    return { body: { esearchresult: { count: `${found.length}`, idlist } } };
  },

  'oai-pmh'({ query }, papers) {
    const wrap = (inner) =>
      `<OAI-PMH><responseDate>${new Date().toISOString()}</responseDate>${inner}</OAI-PMH>`;
    const fail = (code) => ({ status: 422, body: wrap(`<error code="${code}"/>`) });
    if (query.resumptionToken ? Object.keys(query).length > 2 : !query.metadataPrefix) {
      return fail('badArgument');
    }
    const [start, day = query.from, size = papers.length] = query.resumptionToken?.split('|') ?? [0];
    // A token lasts only while the repository is unchanged.
    if (Number(size) !== papers.length) return fail('badResumptionToken');
    const found = from(papers, day);
    if (found.length === 0) return fail('noRecordsMatch');
    const end = Number(start) + 30;
    const records = each(
      found.slice(Number(start), end),
      ({ n, day }) =>
        `<record><header><identifier>oai:${n}</identifier><datestamp>${day}</datestamp></header><metadata><dc><title>Paper ${n}</title></dc></metadata></record>`,
    );
    const token = end < found.length ? [end, day, size].join('|') : '';
    return { body: wrap(`<ListRecords>${records}<resumptionToken>${token}</resumptionToken></ListRecords>`) };
  },
};

/** Starts with `count` old papers. Set `interfere` to answer some requests in the service's place. */
export async function startService(name, count) {
  const papers = [];
  const service = {
    url: '',
    requests: [],
    interfere: (_request): object | undefined => undefined,
    publish(more, day = today()) {
      for (let added = 0; added < more; added += 1) papers.unshift({ n: papers.length + 1, day });
    },
  };
  service.publish(count, '2001-02-03');
  service.url = await serve(async (incoming, response) => {
    const { method, headers, url } = incoming;
    const { pathname: path, searchParams } = new URL(url, service.url);
    const body = method === 'GET' ? undefined : await json(incoming);
    const request = { method, headers, url, path, query: Object.fromEntries(searchParams), body };
    service.requests.push(request);
    const reply = service.interfere(request) ?? SERVICES[name](request, papers) ?? { status: 404 };
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === 'object' ? JSON.stringify(reply.body) : reply.body);
  });
  return service;
}

// A site of published articles, drawn on the server from Gleaner's public API with an ordinary GraphQL client.
//
//   npm install graphql graphql-request
//   GLEANER_URL=http://127.0.0.1:4000 PORT=3000 node front-end.mjs
//
// To have mail and feeds link here, give Gleaner GLEANER_ARTICLE_URL=http://127.0.0.1:3000/read/{slug}
import console from 'node:console';
import { createServer } from 'node:http';
import process from 'node:process';
import { URL } from 'node:url';
import { ClientError, gql, GraphQLClient } from 'graphql-request';

const { GLEANER_URL = 'http://127.0.0.1:4000', PORT = '3000' } = process.env;
const gleaner = new GraphQLClient(new URL('/graphql', GLEANER_URL).href);

const LATEST = gql`
  query Latest($after: String) {
    articles(first: 10, after: $after, filter: { status: PUBLISHED }) {
      nodes {
        slug
        title
        summary
        language
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

const ARTICLE = gql`
  query Article($slug: String!) {
    articleBySlug(slug: $slug) {
      title
      byline
      language
      html
      isLocked
    }
  }
`;

const escape = (text) => (text ?? '').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

async function listPage(after) {
  const { nodes, pageInfo } = (await gleaner.request(LATEST, { after })).articles;
  const items = nodes.map(
    ({ slug, title, summary, language }) => `<article lang="${escape(language)}">
      <h2><a href="/read/${encodeURIComponent(slug)}">${escape(title)}</a></h2><p>${escape(summary)}</p></article>`,
  );
  const older = pageInfo.hasNextPage
    ? `<a href="/?after=${encodeURIComponent(pageInfo.endCursor)}">Older</a>`
    : '';
  return { title: 'Latest articles', body: (items.join('') || '<p>Nothing is published yet.</p>') + older };
}

async function articlePage(slug) {
  const article = (await gleaner.request(ARTICLE, { slug })).articleBySlug;
  if (!article) return null;
  const note = article.isLocked ? '<p><em>The rest is for those who have bought it.</em></p>' : '';
  // `html` is the one field that comes sanitised. Every other is plain text, and must be escaped.
  const body = `<p>${escape(article.byline)}</p>${article.html}${note}`;
  return { title: article.title, language: article.language, body };
}

async function pageAt(address) {
  try {
    const { pathname, searchParams } = new URL(address, 'http://localhost');
    if (pathname === '/') return await listPage(searchParams.get('after'));
    const slug = /^\/read\/([^/]+)$/.exec(pathname)?.[1];
    return (slug && (await articlePage(decodeURIComponent(slug)))) ?? { status: 404, title: 'Not found' };
  } catch (error) {
    const code = error instanceof ClientError && error.response.errors?.[0]?.extensions?.code;
    if (error instanceof URIError || code === 'BAD_USER_INPUT') return { status: 400, title: 'Bad address' };
    console.error(error.message);
    return { status: 502, title: 'Gleaner did not answer' };
  }
}

const server = createServer(async (request, response) => {
  const { status = 200, title, language, body = '' } = await pageAt(request.url);
  response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' });
  response.end(`<!doctype html><html lang="${escape(language ?? 'en')}">
    <meta name="viewport" content="width=device-width"><title>${escape(title)}</title>
    <style>body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.6 Georgia, serif }
      img { max-width: 100% }</style>
    <a href="/">Home</a><h1>${escape(title)}</h1>${body}</html>`);
});
server.listen(Number(PORT), '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));

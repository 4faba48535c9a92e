import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { serveSite } from '../support/site.js';

const IMPORT = `mutation ($content: String!) { importOntology(input: { content: $content }) {
  categories { added updated } terms { added updated } notes } }`;
const EXPORT = 'query ($format: SkosFormat) { exportOntology(format: $format) }';
const NOTHING = { categories: { added: 0, updated: 0 }, terms: { added: 0, updated: 0 } };
const PREFIXES = '@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .';
const ENERGY = `${PREFIXES}
  :energy s:prefLabel "Energy"@en, "Енергетика"@uk ; s:narrower :solar .
  :solar s:prefLabel "Solar power"@en, "सौर ऊर्जा"@hi ; s:altLabel "photovoltaics"@en ; s:broader :roofs .
  :hen s:broader :egg . :egg s:broader :hen .
  :cell1 s:prefLabel "Cell" ; s:broader :energy . :cell2 s:prefLabel "cell" ; s:broader :energy .
  [] a s:Concept ; s:prefLabel "R&D <new>" .`;
const OWL = `<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY e "http://example.org/#">]>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <owl:Class rdf:about="&e;WindTurbine"><rdfs:subClassOf rdf:resource="&e;Machine"/>
    <rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf></owl:Class></rdf:RDF>`;

async function start() {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  return { app, admin, load: async (content) => (await admin.ask(IMPORT, { content })).importOntology };
}

test('awkward concepts are reported, a second import adds nothing and a round trip loses nothing', async () => {
  let { admin, load } = await start();
  const report = await load(ENERGY);
  expect(report).toMatchObject({ categories: { added: 8 }, terms: { added: 2 } });
  expect(report.notes.join()).toMatch(/below itself.*several parents.*cell \(2\)/);
  expect(await load(ENERGY)).toMatchObject(NOTHING);
  const [parent] = (await admin.ask('{ categories { id } }')).categories;
  await admin.ask(
    `mutation { createCategory(input: { name: "Own / one", parentId: ${parent.id}, rules: ["grid"] }) { id } }`,
  );
  for (const format of ['TURTLE', 'RDF_XML']) {
    const { exportOntology } = await admin.ask(EXPORT, { format });
    expect(await load(exportOntology)).toMatchObject(NOTHING);
    ({ admin, load } = await start());
    await load(exportOntology);
    expect(await admin.ask(EXPORT, { format })).toEqual({ exportOntology });
  }
});

test('OWL classes become categories, and a broken file is refused', async () => {
  const { admin, load } = await start();
  const bareAmpersand = OWL.replace('</owl:Class>', '<rdfs:label>R&D</rdfs:label>$&');
  for (const content of [OWL.slice(0, -10), OWL.slice(0, -1), bareAmpersand, 'no RDF', '']) {
    expect((await admin.refused(IMPORT, { content })).code).toBe('BAD_USER_INPUT');
  }
  expect((await load(OWL)).notes).toEqual(['Unnamed classes, such as restrictions, left out: 1.']);
  expect((await admin.ask(EXPORT)).exportOntology).toContain('"Wind Turbine"');
});

test('a search for a concept finds the narrower ones, but not the other way round', async () => {
  const { app, load } = await start();
  await givenArticles(app, [{ title: 'Photovoltaics boom' }, { title: 'Energy prices' }]);
  await load(ENERGY);
  const count = async (query) =>
    (await app.visitor.ask(`{ search(query: "${query}") { totalCount } }`)).search.totalCount;
  expect([await count('енергетика'), await count('roofs')]).toEqual([2, 1]);
});

test('rules and sources follow synonyms and narrower concepts, also later ones', async () => {
  const { app, admin, load } = await start();
  await load(`${PREFIXES} :energy a s:Concept .`);
  const [energy] = (await admin.ask('{ categories { id } }')).categories;
  await admin.ask('mutation { createCategory(input: { name: "Watch", rules: ["energy"] }) { id } }');
  const [id] = await givenArticles(app, [{ title: 'Photovoltaics boom' }]);
  const items = ['Photovoltaics spread', 'Chess final'].map(
    (title) => `<item><title>${title}</title></item>`,
  );
  const site = await serveSite({ '/f.xml': `<rss version="2.0"><channel>${items.join('')}</channel></rss>` });
  const input = `{ adapter: "rss", url: "${site.origin}/f.xml", rules: { conceptIds: [${energy.id}] } }`;
  const { addSource } = await admin.ask(`mutation { addSource(input: ${input}) { id } }`);
  await load(ENERGY);
  await app.drainJobs();
  await admin.ask(`mutation { runSource(id: ${addSource.id}) { id } }`);

  const data = await admin.ask(`{ article(id: ${id}) { categories { name } }
    articles(filter: { sourceId: ${addSource.id} }) { nodes { title } } previewSource(input: ${input}) { items { rejection } } }`);
  expect(data.article.categories).toContainEqual({ name: 'Watch' });
  expect(data.articles.nodes).toEqual([{ title: 'Photovoltaics spread' }]);
  expect(data.previewSource.items.map((item) => item.rejection)).toEqual([
    null,
    'It mentions none of the chosen concepts.',
  ]);
});

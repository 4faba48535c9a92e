export { readGazetteerFile, type GazetteerRow } from './gazetteer.js';
export { readFile } from './read-file.js';
export * from './rows.js';
export { ARTICLE_WRITERS, type ArticleFormat } from './writers/articles.js';
export type { ExportedArticle } from './writers/exported-article.js';
export { writeOpml } from './writers/opml.js';
export { GLEANER, OntologyError, type Concept, type Label } from './ontology/concept.js';
export { readOntology } from './ontology/read-ontology.js';
export { SKOS_FORMATS, writeSkos } from './ontology/write-skos.js';

import type { Literal, NamedNode } from 'n3';
import { escapeHtml } from '../../../text/html/escape.js';
import { GLEANER, RDF, SKOS, type Concept } from './concept.js';

export const SKOS_FORMATS = ['TURTLE', 'RDF_XML'] as const;
export type SkosFormat = (typeof SKOS_FORMATS)[number];

const PREFIXES = { rdf: RDF, skos: SKOS, gleaner: GLEANER };
const SCHEMES = { Category: `${GLEANER}categories`, Term: `${GLEANER}dictionary` };

type Value = { uri: string } | { text: string; language?: string };
type Statement = [prefix: keyof typeof PREFIXES, property: string, value: Value];
type Description = [uri: string, statements: Statement[]];

export async function writeSkos(concepts: Required<Concept>[], format: SkosFormat): Promise<string> {
  const schemes = Object.values(SCHEMES).map((uri): Description => [
    uri,
    [['rdf', 'type', { uri: `${SKOS}ConceptScheme` }]],
  ]);
  const descriptions = schemes.concat(concepts.map(describe));
  return format === 'TURTLE' ? toTurtle(descriptions) : toRdfXml(descriptions);
}

function describe({ uri, name, labels, broader, own }: Required<Concept>): Description {
  const statements: Statement[] = [
    ['rdf', 'type', { uri: `${SKOS}Concept` }],
    ['rdf', 'type', { uri: GLEANER + own.kind }],
    ['skos', broader.length > 0 ? 'inScheme' : 'topConceptOf', { uri: SCHEMES[own.kind] }],
    ...labels.map(({ kind, ...literal }): Statement => ['skos', `${kind}Label`, literal]),
    ...broader.map((above): Statement => ['skos', 'broader', { uri: above }]),
    ['gleaner', 'name', { text: name }],
    ...own.rules.map((text): Statement => ['gleaner', 'rule', { text }]),
  ];
  if (own.parent) statements.push(['gleaner', 'parent', { uri: own.parent }]);
  return [uri, statements];
}

async function toTurtle(descriptions: Description[]): Promise<string> {
  const { DataFactory: make, Writer } = await import('n3');
  const termOf = (value: Value): NamedNode | Literal =>
    'uri' in value ? make.namedNode(value.uri) : make.literal(value.text, value.language || undefined);
  const writer = new Writer({ prefixes: PREFIXES });
  for (const [uri, statements] of descriptions) {
    for (const [prefix, property, value] of statements) {
      writer.addQuad(make.namedNode(uri), make.namedNode(PREFIXES[prefix] + property), termOf(value));
    }
  }
  return new Promise((resolve) => writer.end((_, text: string) => resolve(text)));
}

function toRdfXml(descriptions: Description[]): string {
  const namespaces = Object.entries(PREFIXES).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);
  const body = descriptions.flatMap(([uri, statements]) => [
    `  <rdf:Description rdf:about="${escapeHtml(uri)}">`,
    ...statements.map(([prefix, property, value]) => `    ${toElement(`${prefix}:${property}`, value)}`),
    '  </rdf:Description>',
  ]);
  const start = `<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF ${namespaces.join(' ')}>`;
  return `${start}\n${body.join('\n')}\n</rdf:RDF>\n`;
}

function toElement(name: string, value: Value): string {
  if ('uri' in value) return `<${name} rdf:resource="${escapeHtml(value.uri)}"/>`;
  const language = value.language ? ` xml:lang="${escapeHtml(value.language)}"` : '';
  return `<${name}${language}>${escapeHtml(value.text)}</${name}>`;
}

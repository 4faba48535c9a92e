import { text as joinPieces } from 'node:stream/consumers';
import type { Quad } from 'n3';
import { scanMarkup } from '../../../text/html/scan-markup.js';
import { decode, detectEncoding, headOf } from '../file-text.js';
import type { ImportFile } from '../rows.js';
import { OntologyError } from './concept.js';

const MAX_BYTES = 50 * 2 ** 20;
const MAX_EXPANDED_CHARACTERS = 500_000_000;
/** What relative addresses resolve against. Nothing is ever fetched. */
const BASE = 'file:///ontology';
const DOCTYPE_WITH_DECLARATIONS = /<!DOCTYPE[^[>]{0,1000}\[.*?(?:\]\s{0,100}>|$)/s;
const XML_START = /^\s*<(?:\?xml|!|[\w.:-]+\s)/;

/** Turtle, N-Triples or RDF/XML, told apart by content. */
export async function readTriples(file: ImportFile): Promise<Quad[]> {
  const text = await readText(file);
  const isXml = XML_START.test(text);
  try {
    if (isXml) return await readRdfXml(text);
    const { Parser } = await import('n3');
    return new Parser({ baseIRI: BASE, format: 'text/turtle' }).parse(text);
  } catch (error) {
    const reason = (error as Error).message.slice(0, 300);
    throw new OntologyError(`The file cannot be read as ${isXml ? 'RDF/XML' : 'Turtle'}: ${reason}`);
  }
}

async function readText(file: ImportFile): Promise<string> {
  const bytes = await headOf(file.open(), MAX_BYTES + 1);
  if (bytes.length > MAX_BYTES)
    throw new OntologyError(`An ontology can have at most ${MAX_BYTES / 2 ** 20} MB.`);
  const encoding = await detectEncoding(file);
  return (await joinPieces(decode([bytes], encoding))).trimStart();
}

async function readRdfXml(text: string): Promise<Quad[]> {
  checkEntities(text);
  const { RdfXmlParser } = await import('rdfxml-streaming-parser');
  const parser = new RdfXmlParser({ baseIRI: BASE, trackPosition: true, validateUri: false });
  const quads: Quad[] = [];
  await new Promise((resolve, reject) => {
    parser.on('data', (quad: Quad) => quads.push(quad));
    parser.on('error', reject).on('end', resolve);
    parser.end(text);
  });
  checkEnd(text);
  return quads;
}

/** The library never closes its XML parser, so a file that was cut short would pass as whole. */
function checkEnd(text: string): void {
  const open: string[] = [];
  scanMarkup(text.replace(DOCTYPE_WITH_DECLARATIONS, ''), 'xml', {
    openTag: (name, _, selfClosing) => selfClosing || open.push(name),
    closeTag: () => open.pop(),
    text: () => {},
    cdata: () => {},
  });
  if (open.length > 0) throw new Error(`unclosed tag: ${open.at(-1)}`);
}

/** Ontology editors shorten addresses with entities. The parser expands them once, with no limit of its own. */
function checkEntities(text: string): void {
  let longest = 0;
  for (const [declaration] of text.matchAll(/<!ENTITY\s+\S+\s+["'][^"']*/g)) {
    longest = Math.max(longest, declaration.length);
  }
  if (longest * text.split('&').length > MAX_EXPANDED_CHARACTERS) {
    throw new Error('its entities could expand to over 500 million characters.');
  }
}

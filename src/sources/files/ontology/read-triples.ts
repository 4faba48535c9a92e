import { text as joinPieces } from 'node:stream/consumers';
import type { Quad } from 'n3';
import type { RdfXmlParser as Library } from 'rdfxml-streaming-parser';
import { decode, detectEncoding, headOf } from '../file-text.js';
import type { ImportFile } from '../rows.js';
import { OntologyError } from './concept.js';

const MAX_BYTES = 50 * 2 ** 20;
const MAX_EXPANDED_CHARACTERS = 500_000_000;
/** What relative addresses resolve against. Nothing is ever fetched. */
const BASE = 'file:///ontology';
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
  if (bytes.length > MAX_BYTES) {
    throw new OntologyError(`An ontology can have at most ${MAX_BYTES / 2 ** 20} MB.`);
  }
  const encoding = await detectEncoding(file);
  return (await joinPieces(decode([bytes], encoding))).trimStart();
}

async function readRdfXml(text: string): Promise<Quad[]> {
  checkEntities(text);
  const { RdfXmlParser } = await import('rdfxml-streaming-parser');
  // The library never closes its XML parser, so a file that was cut short would pass as whole.
  const openTags: string[] = [];
  class TagTrackingParser extends RdfXmlParser {
    protected override onTag(tag: Parameters<Library['onTag']>[0]): void {
      openTags.push(tag.name);
      super.onTag(tag);
    }

    protected override onCloseTag(): void {
      openTags.pop();
      super.onCloseTag();
    }
  }
  const parser = new TagTrackingParser({ baseIRI: BASE, trackPosition: true, validateUri: false });
  const quads: Quad[] = [];
  await new Promise((resolve, reject) => {
    parser.on('data', (quad: Quad) => quads.push(quad));
    parser.on('error', reject).on('end', resolve);
    parser.end(text);
  });
  if (openTags.length > 0) throw new Error(`unclosed tag: ${openTags.at(-1)}`);
  return quads;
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

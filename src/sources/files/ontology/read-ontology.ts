import { unescape } from 'node:querystring';
import type { Quad, Term } from 'n3';
import { getOrInsert } from '../../../text/get-or-insert.js';
import { toSingleLine } from '../../../text/html/characters.js';
import type { ImportFile } from '../rows.js';
import { GLEANER, OntologyError, RDF, SKOS, type Concept, type Label, type Ontology } from './concept.js';
import { readTriples } from './read-triples.js';

const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
const OWL = 'http://www.w3.org/2002/07/owl#';
const SKOS_XL = 'http://www.w3.org/2008/05/skos-xl#';
const CONCEPT_TYPES = [`${SKOS}Concept`, `${OWL}Class`, `${RDFS}Class`];
const UPWARD = [`${SKOS}broader`, `${RDFS}subClassOf`];
const LABEL_KINDS = new Map<string, Label['kind']>([
  ...(['pref', 'alt', 'hidden'] as const).flatMap((kind) =>
    [SKOS, SKOS_XL].map((namespace) => [`${namespace}${kind}Label`, kind] as const),
  ),
  [`${RDFS}label`, 'pref'],
  ['http://www.geneontology.org/formats/oboInOwl#hasExactSynonym', 'alt'],
]);

/** Looks up what the file says of a node. Nodes are named by `idOf`. */
type Graph = (node: string, predicate: string) => Term[];

/** The concepts and classes of a file, in the order of their addresses. `language` picks their names. */
export async function readOntology(file: ImportFile, language: string): Promise<Ontology> {
  const quads = await readTriples(file);
  const graph = indexTriples(quads);
  const notes = quads
    .filter(({ predicate }) => predicate.value === `${OWL}imports`)
    .map(({ object }) => `${object.value} is not fetched. Import that file too.`);
  const broaderOf = findHierarchy(quads, graph);

  const concepts = new Map<string, Concept>();
  const left = { 'Unnamed classes, such as restrictions,': 0, 'Deprecated concepts': 0 };
  for (const node of broaderOf.keys()) {
    if ([OWL, RDFS, RDF, SKOS].some((namespace) => node.startsWith(namespace))) continue;
    const concept = describe(graph, node, language);
    const isDeprecated = graph(node, `${OWL}deprecated`).some(({ value }) => /^(?:true|1)$/.test(value));
    if (!concept) left['Unnamed classes, such as restrictions,']++;
    else if (isDeprecated) left['Deprecated concepts']++;
    else concepts.set(node, concept);
  }
  for (const [node, concept] of concepts) {
    const above = [...(broaderOf.get(node) ?? [])].flatMap((parent) => concepts.get(parent)?.uri ?? []);
    concept.broader = above.filter((uri) => uri !== concept.uri).sort();
  }
  for (const [kind, count] of Object.entries(left)) if (count > 0) notes.push(`${kind} left out: ${count}.`);
  const isScheme = quads.some(({ object }) => object.value === `${SKOS}ConceptScheme`);
  if (concepts.size === 0 && !isScheme) {
    throw new OntologyError('The file has no SKOS concepts and no OWL classes.');
  }
  return { concepts: [...concepts.values()].sort((one, other) => (one.uri < other.uri ? -1 : 1)), notes };
}

function idOf(term: Term): string {
  if (term.termType === 'BlankNode') return `_:${term.value}`;
  // RDF/XML files have addresses with spaces, which Turtle could not write.
  return term.value.replace(/[\p{Cc} <>"{}|^`\\]/gu, encodeURIComponent);
}

function indexTriples(quads: Quad[]): Graph {
  const byPredicate = new Map<string, Map<string, Term[]>>();
  for (const { subject, predicate, object } of quads) {
    const bySubject = getOrInsert(byPredicate, predicate.value, () => new Map());
    getOrInsert(bySubject, idOf(subject), () => []).push(object);
  }
  return (node, predicate) => byPredicate.get(predicate)?.get(node) ?? [];
}

/** Every concept with those straight above it. Being in the hierarchy makes a node one, whatever its type. */
function findHierarchy(quads: Quad[], graph: Graph): Map<string, Set<string>> {
  const broaderOf = new Map<string, Set<string>>();
  const add = (node: string): Set<string> => getOrInsert(broaderOf, node, () => new Set());
  const link = (below: string, above: string): void => {
    add(above);
    add(below).add(above);
  };
  for (const { subject, predicate, object } of quads) {
    if (object.termType === 'Literal') continue;
    const [from, to] = [idOf(subject), idOf(object)];
    if (predicate.value === `${RDF}type` && CONCEPT_TYPES.includes(to)) add(from);
    if (predicate.value === `${SKOS}topConceptOf`) add(from);
    if (predicate.value === `${SKOS}hasTopConcept`) add(to);
    if (predicate.value === `${SKOS}narrower`) link(to, from);
    if (UPWARD.includes(predicate.value)) link(from, to);
    if ([`${RDFS}subClassOf`, `${OWL}equivalentClass`].includes(predicate.value)) {
      // "A pizza that has cheese" is a kind of pizza.
      for (const member of membersOf(graph, graph(to, `${OWL}intersectionOf`))) link(from, member);
    }
  }
  return broaderOf;
}

function membersOf(graph: Graph, lists: Term[]): string[] {
  const cells = new Set(lists.map(idOf));
  for (const cell of cells) for (const rest of graph(cell, `${RDF}rest`)) cells.add(idOf(rest));
  return [...cells].flatMap((cell) => graph(cell, `${RDF}first`).map(idOf));
}

function describe(graph: Graph, node: string, language: string): Concept | null {
  const values = (predicate: string): string[] => graph(node, predicate).map(({ value }) => value);
  const isBlank = node.startsWith('_:');
  const labels = labelsOf(graph, node);
  if (labels.length === 0 && !isBlank) labels.push({ text: wordsOf(node), language: '', kind: 'pref' });
  const name = toSingleLine(values(`${GLEANER}name`)[0] ?? '') || chooseName(labels, language);
  if (!name) return null;
  const uri = isBlank ? `${GLEANER}unnamed:${encodeURIComponent(name.toWellFormed())}` : node;
  const kind = (['Category', 'Term'] as const).find((own) => values(`${RDF}type`).includes(GLEANER + own));
  const own = kind && {
    kind,
    parent: values(`${GLEANER}parent`)[0] ?? null,
    rules: values(`${GLEANER}rule`),
  };
  return { uri, name, labels, broader: [], own };
}

function labelsOf(graph: Graph, node: string): Label[] {
  const labels = new Map<string, Label>();
  const preferredIn = new Set<string>();
  for (const [predicate, given] of LABEL_KINDS) {
    const literals = graph(node, predicate).flatMap((label) =>
      label.termType === 'Literal' ? label : graph(idOf(label), `${SKOS_XL}literalForm`),
    );
    for (const literal of literals) {
      const text = toSingleLine(literal.value);
      const language = literal.termType === 'Literal' ? tagOf(literal.language) : '';
      if (!text || labels.has(`${language} ${text}`)) continue;
      // SKOS allows one preferred label in a language.
      const kind = given === 'pref' && preferredIn.has(language) ? 'alt' : given;
      if (kind === 'pref') preferredIn.add(language);
      labels.set(`${language} ${text}`, { text, language, kind });
    }
  }
  return [...labels.values()];
}

function tagOf(written: string): string {
  const tag = written.toLowerCase().replaceAll('_', '-');
  return /^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/.test(tag) ? tag : '';
}

function chooseName(labels: Label[], language: string): string | undefined {
  const preferred = labels.filter(({ kind }) => kind === 'pref');
  const inLanguage = (code: string): Label | undefined =>
    preferred.find((label) => label.language.split('-')[0] === code);
  return (inLanguage(language) ?? inLanguage('') ?? inLanguage('en') ?? preferred[0] ?? labels[0])?.text;
}

/** "…#SolarPower" and "…/solar_power" name themselves. */
function wordsOf(uri: string): string {
  const local = uri.split(/[#/:]/).findLast(Boolean) ?? uri;
  return toSingleLine(
    unescape(local)
      .replaceAll('_', ' ')
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'),
  );
}

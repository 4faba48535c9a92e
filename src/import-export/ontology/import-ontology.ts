import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, Refusal, type Context } from '../../platform/index.js';
import { OntologyError, readOntology, type Concept, type ImportFile } from '../../sources/files/index.js';
import { changeConcepts, languageCode } from '../../pipeline/index.js';
import { storeCategories, type Changes } from './store-categories.js';
import { storeTerms } from './store-terms.js';

const MAX_NOTES = 200;

const importOptions = z.object({
  into: z.enum(['BOTH', 'CATEGORIES', 'DICTIONARY']).nullish(),
  language: languageCode.nullish(),
});

export interface OntologyReport {
  concepts: number;
  categories: Changes;
  terms: Changes;
  notes: string[];
}

/** All of the file or none of it. */
export async function importOntology(
  ctx: Context,
  file: ImportFile,
  options: unknown,
): Promise<OntologyReport> {
  requirePermission(ctx.actor, 'manage vocabulary');
  const { into, language } = checkInput(importOptions, options);
  const ontology = await readOntology(file, language ?? 'en').catch((error: unknown) => {
    throw error instanceof OntologyError ? new Refusal('BAD_USER_INPUT', error.message) : error;
  });
  const { concepts } = ontology;
  const isCategory = ({ own }: Concept): boolean => into !== 'DICTIONARY' && own?.kind !== 'Term';
  const isTerm = ({ own, labels }: Concept): boolean =>
    into !== 'CATEGORIES' && (own ? own.kind === 'Term' : into === 'DICTIONARY' || labels.length > 1);
  return changeConcepts(ctx, async (tx) => {
    const notes = [...ontology.notes];
    const categories = await storeCategories(tx, concepts.filter(isCategory), notes);
    const terms = await storeTerms(tx, concepts.filter(isTerm), notes);
    if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, `And ${notes.length - MAX_NOTES} more.`);
    return { concepts: concepts.length, categories, terms, notes };
  });
}

export function importOntologyText(ctx: Context, input: { content: string }): Promise<OntologyReport> {
  return importOntology(ctx, { name: 'content', open: () => [Buffer.from(input.content)] }, input);
}

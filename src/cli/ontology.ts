import { createReadStream } from 'node:fs';
import { exportOntology, importOntology } from '../import-export/index.js';
import { printable } from './printable.js';
import { withApp, withAuditedApp } from './with-app.js';

export async function importFrom(path: string, options: { into?: string; language?: string }): Promise<void> {
  const file = { name: path, open: () => createReadStream(path) };
  const { concepts, categories, terms, notes } = await withAuditedApp('import-ontology', ({ ctx }) =>
    importOntology(ctx, file, { ...options, into: options.into?.toUpperCase() }),
  );
  console.log(`Concepts: ${concepts}`);
  console.log(`Categories: ${categories.added} added, ${categories.updated} updated`);
  console.log(`Terms: ${terms.added} added, ${terms.updated} updated`);
  for (const note of notes) console.log(printable(note));
}

export async function print({ format }: { format: string }): Promise<void> {
  process.stdout.write(
    await withApp(({ ctx }) => exportOntology(ctx, format.toUpperCase().replace('-', '_'))),
  );
}

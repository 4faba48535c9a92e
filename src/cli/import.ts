import { createReadStream } from 'node:fs';
import { importFile } from '../newsroom/exchange/index.js';
import { withApp } from './with-app.js';

export async function importFiles(paths: string[], options: { public?: boolean }): Promise<void> {
  await withApp(async ({ ctx }) => {
    for (const name of paths) {
      const file = { name, open: () => createReadStream(name) };
      const report = await importFile(ctx, file, { isPublic: options.public ?? false });
      for (const { line, problem } of report.problems) console.error(`${name}, line ${line}: ${problem}`);
      const { stored, updated, unchanged, rejected } = report;
      console.log(
        `${name}: ${stored} stored, ${updated} updated, ${unchanged} unchanged, ${rejected} rejected`,
      );
    }
  });
}

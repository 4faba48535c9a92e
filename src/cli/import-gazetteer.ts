import { createReadStream } from 'node:fs';
import { awaitPass, importGazetteer } from '../pipeline/index.js';
import { printProblems, withRegularFile } from './import.js';
import { withAuditedApp } from './with-app.js';

export async function importGazetteerFile(name: string, { encoding }: { encoding?: string }): Promise<void> {
  await withAuditedApp('import-gazetteer', ({ ctx }) =>
    withRegularFile(name, async (path) => {
      const report = await importGazetteer(ctx, { name, open: () => createReadStream(path) }, encoding);
      printProblems(name, report);
      console.log(`${name}: ${report.rows} rows, ${report.saved} entries saved, ${report.rejected} rejected`);
      await awaitPass(ctx, 'annotate');
    }),
  );
}

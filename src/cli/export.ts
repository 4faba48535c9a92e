import { once } from 'node:events';
import { exportFile } from '../import-export/index.js';
import { withAuditedApp } from './with-app.js';

export interface ExportOptions {
  format: string;
  source?: string;
  category?: string;
  language?: string;
  from?: string;
  to?: string;
  duplicates: boolean;
}

export async function exportAll({
  format,
  source,
  category,
  duplicates,
  ...filter
}: ExportOptions): Promise<void> {
  await withAuditedApp('export', async ({ ctx }) => {
    const file = exportFile(ctx, {
      ...filter,
      format: format === 'jsonl' ? 'JSON_LINES' : format.toUpperCase().replace('-', '_'),
      sourceId: source,
      categoryId: category,
      includeDuplicates: duplicates,
    });
    for await (const text of file.content()) {
      if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    }
  });
}

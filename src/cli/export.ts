import { once } from 'node:events';
import { exportRows } from '../newsroom/exchange/index.js';
import { withApp } from './with-app.js';

export async function exportAll(): Promise<void> {
  await withApp(async ({ ctx }) => {
    for await (const rows of exportRows(ctx, {})) {
      const lines = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
      if (!process.stdout.write(lines)) await once(process.stdout, 'drain');
    }
  });
}

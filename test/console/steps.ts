import type { Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { servePapers } from '../../scripts/demo/serve-papers.js';

/** The demo's feeds, in English, Ukrainian and Hindi. */
export async function serveFeeds() {
  const { urls, stop } = await servePapers();
  onTestFinished(stop);
  return urls;
}

/** What a person does on most screens. */
export function stepsOn(page: Page) {
  const dialog = page.getByRole('dialog');
  return {
    dialog,
    press: (name: string) => page.getByRole('button', { name, exact: true }).first().click(),
    open: (name: string) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click(),
    row: (text: string) => page.getByRole('row').filter({ hasText: text }).first(),
    async choose(item: string, rowName: string) {
      await page.getByRole('button', { name: `Actions for ${rowName}` }).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    async fill(fields: Record<string, string>) {
      for (const [label, value] of Object.entries(fields)) {
        await dialog
          .getByLabel(new RegExp(`^${label}`))
          .first()
          .fill(value);
      }
    },
    /** Presses a dialog's button, and waits for it to close. */
    async finish(name: string) {
      await dialog.getByRole('button', { name, exact: true }).click();
      await dialog.waitFor({ state: 'detached' });
    },
  };
}

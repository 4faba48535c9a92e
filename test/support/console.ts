import { join } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';
import type { Client } from './app.js';
import { openBrowser } from './browser.js';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };
export const PATIENCE = { timeout: 20_000 };

/**
 * The console in a browser, as a visitor or as somebody from `app.signInAs`. The test fails on any error in the
 * browser's log, breach of the Content-Security-Policy or request to another origin.
 */
export async function openConsole({ origin }: { origin: string }, person?: Client) {
  const localStorage = [];
  if (person) {
    const { me } = await person.ask('{ me { id name email role } }');
    const session = { token: person.token, expiresAt: '2999-01-01T00:00:00Z', user: me };
    localStorage.push({ name: 'gleaner.session', value: JSON.stringify(session) });
  }
  const { page, requested } = await openBrowser({
    baseURL: origin,
    viewport: DESKTOP,
    reducedMotion: 'reduce',
    storageState: { cookies: [], origins: [{ origin, localStorage }] },
  });
  page.setDefaultTimeout(PATIENCE.timeout);

  // Chromium logs each breach of the policy as an error.
  const errors: string[] = [];
  const expected: RegExp[] = [];
  const origins = [origin];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  onTestFinished(() => {
    expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    expect(
      requested.filter((url) => !url.startsWith('data:') && !origins.includes(new URL(url).origin)),
    ).toEqual([]);
  });

  async function inspect(name: string, viewport: typeof DESKTOP, colorScheme: 'light' | 'dark') {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    // The server's own pages follow the scheme without Mantine.
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}], html:not(:has(script))`).waitFor();
    // Colours that are halfway through a transition would be measured wrongly. In a closed panel, finished ones stay listed.
    await page.waitForFunction(
      () =>
        !document
          .getAnimations()
          .some((each) => each instanceof CSSTransition && each.playState === 'running'),
    );
    await page.evaluate(() => scrollTo(0, 0));
    const folder = process.env.CONSOLE_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });

    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>(
      'axe.run({ resultTypes: ["violations"], preload: false })',
    );
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
    expect.soft(findings, `accessibility of ${name}`).toEqual([]);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `width of ${name}`).toBeLessThanOrEqual(viewport.width);
  }

  return {
    page,
    /** Waits for a text to be visible. */
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    /** Lets an error that the test provokes stand in the browser's log. */
    allowError: (pattern: RegExp) => void expected.push(pattern),
    /** Lets the browser go to another of the test's own servers. */
    allowOrigin: (other: string) => void origins.push(other),
    /** Checks the screen as it stands, on a dark phone and a light desktop: no serious axe finding, no sideways scroll. */
    async checkScreen(name: string) {
      await page.locator('[role=status][aria-busy=true]').first().waitFor({ state: 'hidden' });
      await inspect(`${name}-phone`, PHONE, 'dark');
      await inspect(`${name}-desktop`, DESKTOP, 'light');
    },
  };
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished } from 'vitest';
import type { Client } from '../support/app.js';

export const CREATE = `mutation ($input: CreatePeriodicalInput!) {
  createPeriodical(input: $input) { id title date ready articleCount epubUrl zipUrl } }`;

export async function createIssue(moderator: Client, input = {}) {
  return (await moderator.ask(CREATE, { input })).createPeriodical;
}

/** An archive's files as text, by path. */
export async function download(url: string) {
  const reply = await fetch(url);
  expect(reply.status).toBe(200);
  const files = Object.entries(unzipSync(new Uint8Array(await reply.arrayBuffer())));
  return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-periodical-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

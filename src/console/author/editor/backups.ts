// Text that the server does not have yet is kept in the browser. Each open editor has a key of its own, so that
// two tabs never overwrite each other.
import { currentSession } from '../../api/session.js';

export interface Content {
  title: string;
  format: 'html' | 'markdown';
  body: string;
  credits: { articleId?: string; title: string; url: string | null; sourceName: string | null }[];
}

export interface Backup {
  content: Content;
  baseVersion: number;
  hasNewCredits: boolean;
  /** What was sent in a save whose answer has not come. */
  unanswered?: Content;
  keptAt: number;
}

function prefixOf(articleId: string): string {
  return `gleaner.draft.${currentSession()?.user.id}.${articleId}.`;
}

export function newBackupKey(articleId: string): string {
  return prefixOf(articleId) + crypto.getRandomValues(new Uint32Array(2)).join('');
}

/** The signed-in person's backups of an article, newest first. */
export function findBackups(articleId: string): (Backup & { key: string })[] {
  return Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(prefixOf(articleId)))
    .map(([key, stored]) => ({ ...(JSON.parse(stored) as Backup), key }))
    .sort((one, other) => other.keptAt - one.keptAt);
}

/** False when the browser has no room for it. */
export function keepBackup(key: string, backup: Omit<Backup, 'keptAt'>): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ ...backup, keptAt: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

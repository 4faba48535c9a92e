import { Refusal } from '../refusal.js';
import { sqlState } from './errors.js';

// foreign_key_violation and restrict_violation
const BROKEN_REFERENCE = ['23503', '23001'];
const MISSING = /^Key \((\w+)_id\)=\((\d+)\) is not present/;

/**
 * A row can be deleted between the check that it exists and the write that refers to it, or come into use just
 * before its deletion. The database stops both, and this says so as a refusal. Any other error is returned as it is.
 */
export function refusalIfRaced(error: unknown): unknown {
  if (!BROKEN_REFERENCE.includes(sqlState(error) ?? '')) return error;
  const [, kind, id] = MISSING.exec((error as { detail?: string }).detail ?? '') ?? [];
  if (kind) {
    return new Refusal(
      'NOT_FOUND',
      `The ${kind.replaceAll('_', ' ')} with the id "${id}" has just been deleted.`,
    );
  }
  // The database may also speak another language.
  return new Refusal(
    'CONFLICT',
    'Something that this concerns has just been deleted, or is still in use. Reload it and try again.',
  );
}

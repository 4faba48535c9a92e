// What a JSON or CSV row says of its readers, in the words of Gleaner, WordPress, Ghost and their like.
import { asObject, asText } from '../../formats/json.js';
import type { Restriction } from '../rows.js';
import type { Fields } from '../tables/field-names.js';
import { restrictionOfCitation } from './access-marks.js';

// Other words are passed over, since a table's "status" may be about anything.
const UNPUBLISHED =
  /^(?:(?:auto-)?drafts?|pending|(?:pending|in).review|embargoed|submitted|rejected|future|scheduled|unpublished|trash(?:ed)?|deleted)$/;
const PRIVATE = /^(?:private|hidden|internal|unlisted|inherit|sent)$/;
const PASSWORD = /^(?:password|protected|password.protected)$/;
const PAID = /^(?:paid|tiers|(?:members|subscribers)(?:.only)?)$/;
// A flag counts as set unless it is plainly not, because spreadsheets translate TRUE and FALSE.
const YES = /^(?:true|t|yes|y|1(?:[.,]0)?|public|published)$/;
const NO = /^(?:|false|f|no|n|0(?:[.,]0+)?|null|none|n\/a|free)$/;

function wordOf(value: unknown): string {
  if (value == null) return '';
  return (typeof value === 'string' ? value : JSON.stringify(value)).trim().toLowerCase();
}

export function restrictionOfRecord(fields: Fields): Restriction | undefined {
  const states = [fields.status, fields.visibility].map(wordOf);
  const says = (words: RegExp): boolean => states.some((state) => words.test(state));
  const has = (value: unknown): boolean => !NO.test(wordOf(value));
  const denies = (value: unknown): boolean => wordOf(value) !== '' && !YES.test(wordOf(value));

  if (says(UNPUBLISHED) || has(fields.isDraft) || has(fields.isDeleted)) return 'UNPUBLISHED';
  if (denies(fields.isPublished) || /^(?:false|no|0)$/.test(wordOf(fields.published))) return 'UNPUBLISHED';
  if (says(PRIVATE) || has(fields.isPrivate) || denies(fields.isPublic)) return 'PRIVATE';
  if (says(PASSWORD) || wordOf(fields.password) !== '') return 'PASSWORD';
  if (says(PAID) || has(fields.price) || has(fields.isPaid)) return 'PAID';
  // Gleaner 0.1.0 wrote a priced article just like a free one.
  const isOwnExport = ['status', 'isPublic', 'categoriesGuessed'].every((field) => field in fields);
  if (isOwnExport && !('price' in fields)) return 'UNSTATED';
  return restrictionOfCitation(asText(fields.id), asText(asObject(fields.custom).access));
}

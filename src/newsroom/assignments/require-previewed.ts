import { Refusal } from '../../platform/index.js';

export interface Offer {
  digestId: string;
  authorId: string;
}

const keyOf = ({ digestId, authorId }: Offer): string => `${digestId} ${authorId}`;

/** A distribution is stored nowhere, so its offers stand in for a version. */
export function requirePreviewed(offers: readonly Offer[], previewed: readonly Offer[]): void {
  const seen = new Set(previewed.map(keyOf));
  if (offers.length === seen.size && offers.every((offer) => seen.has(keyOf(offer)))) return;
  throw new Refusal('CONFLICT', 'The distribution has changed since the preview. Read it and try again.');
}

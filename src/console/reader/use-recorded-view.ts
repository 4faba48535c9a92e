import { useEffect } from 'react';
import { useLocation } from 'react-router';
import { request } from '../api/client.js';
import { RecordView } from './article.generated.js';

/** The other site that led to this page load, if one did. */
function outsideReferrer(): string | undefined {
  const origin = document.referrer && new URL(document.referrer).origin;
  return origin && origin !== location.origin ? origin : undefined;
}

export function useRecordedView(id: string): void {
  // The browser keeps the referrer for later screens, which the reader reached from within.
  const isFirstScreen = useLocation().key === 'default';
  useEffect(() => {
    const referrer = isFirstScreen ? outsideReferrer() : undefined;
    // A view that goes uncounted is nothing to trouble the reader with.
    request(RecordView, { id, referrer }).catch(() => undefined);
  }, [id, isFirstScreen]);
}

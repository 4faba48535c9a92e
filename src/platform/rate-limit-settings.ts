/** Every rate limit, by the variable that replaces its `times`. `what` completes "Too many …". */
export const RATE_LIMITS = {
  GLEANER_WRONG_PASSWORDS: { what: 'wrong passwords', times: 20, minutes: 15 },
  GLEANER_WRONG_PASSWORDS_PER_ACCOUNT: { what: 'failed sign-ins to this account', times: 200, minutes: 15 },
  // The two for a client are high, since a campus or a site's server may be one address for thousands of people.
  GLEANER_WRONG_PASSWORDS_PER_CLIENT: { what: 'failed sign-ins from your network', times: 1000, minutes: 15 },
  GLEANER_MAILS_PER_CLIENT: { what: 'requests for mail from your network', times: 1000, minutes: 60 },
  // Using this up locks nobody out: the links that it sent to the owner last as long.
  GLEANER_MAILS_PER_MAILBOX: { what: 'mails to this address', times: 5, minutes: 60 },
  GLEANER_COMMENTS_PER_HOUR: { what: 'comments', times: 3000, minutes: 60 },
  GLEANER_DATA_EXPORTS_PER_HOUR: { what: 'exports', times: 20, minutes: 60 },
  GLEANER_UPLOADS_PER_DAY: { what: 'uploaded images', times: 1000, minutes: 1440 },
  GLEANER_MISSED_SEARCHES_PER_HOUR: { what: 'missed searches', times: 30, minutes: 60 },
};

export type RateLimit = keyof typeof RATE_LIMITS;

import { anyOf } from '../../../text/any-of.js';
import { toSingleLine } from '../../../text/html/characters.js';
import { SourceError } from '../../source-error.js';

const BOT_WALL_PHRASES = anyOf`
  captcha | just a moment | attention required | cf[-_]chl | are you a robot | not a (?:ro)?bot
  are (?:a )?human | unusual traffic | access denied | enable javascript and cookies | cookieAbsent
  cookies (?:are )?(?:disabled|turned off) | problem providing the content
`;
const BOT_WALL = new RegExp(BOT_WALL_PHRASES, 'i');
const MAX_QUOTED = 200;

export function botWall(service: string): SourceError {
  return new SourceError('BLOCKED', `${service} blocked the request with a bot check or a login page.`);
}

function rateLimited(service: string): SourceError {
  return new SourceError('RATE_LIMITED', `${service} asked for fewer requests: its rate limit is exceeded.`);
}

/** An error that a service put into words. Words about a key are not quoted, since they may repeat it. */
export function explainError(service: string, words: string | undefined): SourceError {
  const reason = toSingleLine(words ?? '').slice(0, MAX_QUOTED) || 'no reason given';
  if (/budget|quota|insufficient credits/i.test(reason)) {
    return new SourceError('QUOTA_SPENT', `The ${service} quota is spent.`);
  }
  if (/rate.?limit|rate exceeded|too many requests/i.test(reason)) return rateLimited(service);
  if (/api.?key|authenticat|unauthori[sz]ed|invalid token/i.test(reason)) {
    return new SourceError('CREDENTIALS_REFUSED', `${service} refused the API key.`);
  }
  if (/unavailable|backend failed|internal (?:server )?error|system error|timed? ?out/i.test(reason)) {
    return new SourceError('UNAVAILABLE', `${service} is unavailable: ${reason}`);
  }
  return new SourceError('BAD_REPLY', `${service} refused the request with an error: ${reason}`);
}

/** Why a page or a line of text came in place of results. */
export function explainNotice(service: string, text: string, isPage: boolean): SourceError {
  if (text === '') return new SourceError('UNREADABLE', `The reply from ${service} is empty.`);
  if (isPage && BOT_WALL.test(text)) return botWall(service);
  const headline = isPage ? (/<title[^<>]*>([^<]*)/i.exec(text)?.[1] ?? '') : text.slice(0, MAX_QUOTED);
  if (/rate exceeded|too many requests/i.test(headline)) return rateLimited(service);
  if (/not found/i.test(headline)) {
    return new SourceError('BAD_REPLY', `${service} has nothing at this address (404 Not Found).`);
  }
  if (!isPage) return new SourceError('UNREADABLE', `The document is not a reply from ${service}.`);
  const status = /\b5\d\d [a-z -]{1,30}/i.exec(headline)?.[0].trim();
  const sent = status ? `an HTML error page (${status})` : 'an HTML page that holds no results';
  return new SourceError('UNAVAILABLE', `${service} is unavailable: it sent ${sent}.`);
}

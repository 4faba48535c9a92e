export const TRACKING_PARAMETER = new RegExp(
  '^(?:(?:utm|mtm|pk|mc|ns|at|itm|hsa)_\\w+|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|' +
    'igshid|mkt_tok|_hsenc|_hsmi|_ga|_gl|ocid|ncid|cmpid|cmp|smid|ito|xtor|dgcid|wt[._]mc(?:_id)?|' +
    'ref_src|phpsessid|jsessionid)(?:=|$)|^(?:ref|src|source|from|via|af)=(?:rss|feed|atom|r$)',
  'i',
);
const WEB_ADDRESS = /^https?:\/\/(?:www\.)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(#.*)?$/is;

/**
 * An address without what varies between two links to one page: scheme, `www.`, a last slash, tracking parameters
 * and the order of the others. The fragment comes apart. Text that is no web address is returned as it is.
 */
export function canonicalUrl(address: string): { page: string; fragment: string } {
  const parts = WEB_ADDRESS.exec(address);
  if (!parts) return { page: address, fragment: '' };
  const [, host = '', path = '', query = '', fragment = ''] = parts;
  const kept = query.split('&').filter((parameter) => parameter && !TRACKING_PARAMETER.test(parameter));
  const page = `${host.toLowerCase()}${path.replace(/;jsessionid=.*|\/$/i, '')}?${kept.sort().join('&')}`;
  // In these forms the fragment is a single-page site's whole route.
  if (/^#[!/]/.test(fragment)) return { page: page + fragment, fragment: '' };
  return { page, fragment: TRACKING_PARAMETER.test(fragment.slice(1)) ? '' : fragment };
}

import type { IncomingMessage } from 'node:http';

export const SECURITY_HEADERS = new Map([
  ['content-security-policy', "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['cache-control', 'no-store'],
]);

/**
 * Whether a request comes from the page itself. Any site can make a browser call 127.0.0.1, either openly (its Origin
 * tells) or under its own name pointed there (the Host tells). A link from elsewhere may only open the page.
 */
export function isOwnRequest({ headers, url }: IncomingMessage): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return false;
  if (origin !== undefined && origin !== `http://${host}`) return false;
  return site === 'same-origin' || site === 'none' || url === '/';
}

import { isAscii, isUtf8, transcode } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import iconv from 'iconv-lite';
import type { WebDocument } from '../connection.js';

const HEADER_CHARSET = /charset\s*=\s*["']?([\w.:-]+)/i;
const DECLARED_ENCODING = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/;
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;
const UTF_32_START = /^(?:(?:\xff\xfe|<\0)\0\0|\0\0(?:\xfe\xff|\0<))/;
// Pages put long scripts and comments before their `meta charset`.
const PAGE_HEAD_BYTES = 65_536;
const ESCAPE = 0x1b;

function isWebEncoding(label: string): boolean {
  const sniffer = new Sniffer({ transportLayerEncodingLabel: label });
  return sniffer.resultType === ResultType.PASSED;
}

/** For valid UTF-8. This takes a third of the time of `TextDecoder`. */
function decodeUtf8(buffer: Buffer): string {
  if (isAscii(buffer)) return buffer.toString('latin1');
  return transcode(buffer, 'utf8', 'utf16le')
    .toString('utf16le')
    .replace(/^\ufeff/, '');
}

/** The byte order mark decides, then the header, then the document's declaration. */
export function decodeText({ bytes, contentType }: WebDocument): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = buffer.toString('latin1', 0, 256);
  // A declaration that can be read as ASCII is not in UTF-16 or UTF-32, whatever it says.
  const declared = DECLARED_ENCODING.exec(head)?.[1]?.replace(/^utf-?(?:16|32).*/i, 'utf-8');
  const charset = HEADER_CHARSET.exec(contentType ?? '')?.[1];
  // Nor is markup with no zero bytes, whatever the header says.
  const sent = /^utf-?(?:16|32)/i.test(charset ?? '') && /^\s*[<{[][^\0]*$/.test(head) ? undefined : charset;
  const labels = BYTE_ORDER_MARK.test(head) ? [] : [sent, declared];
  const label = labels.find((name) => name && (isWebEncoding(name) || iconv.encodingExists(name)));

  // XML allows encodings that the web's standard, and so the sniffer, leaves out.
  if (UTF_32_START.test(head)) return iconv.decode(buffer, 'utf-32');
  if (label && !isWebEncoding(label) && iconv.encodingExists(label)) return iconv.decode(buffer, label);

  // Pages converted to UTF-8 keep their old `meta charset`, and no other encoding is valid UTF-8 by chance.
  const isValidUtf8 = isUtf8(buffer);
  // ASCII reads the same whatever a page declares, except in UTF-16 and in encodings that switch by escapes.
  const couldBeOther = isAscii(buffer) && (buffer.includes(0) || buffer.includes(ESCAPE));
  if (isValidUtf8 && !couldBeOther && (!label || /^utf-?8$/i.test(label))) return decodeUtf8(buffer);

  return decodeBuffer(buffer, {
    transportLayerEncodingLabel: label,
    defaultEncoding: isValidUtf8 ? 'utf-8' : 'windows-1252',
    maxBytes: /<(?:!doctype )?html/i.test(head) ? PAGE_HEAD_BYTES : undefined,
  });
}

import { createHash } from 'node:crypto';
import { disableTypes, imageSize } from 'image-size';
import { Refusal } from '../../platform/index.js';

export const MAX_IMAGE_BYTES = 10 * 1024 * 1024;
const MAX_PIXELS = 50_000_000;

/** Formats that every browser shows and that cannot hold a script, by their file extension. */
const MEDIA_TYPES = new Map([
  ['jpg', 'image/jpeg'],
  ['png', 'image/png'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['avif', 'image/avif'],
]);
// What would be refused anyway need not be parsed.
disableTypes(['icns', 'j2c', 'jp2', 'jxl', 'jxl-stream', 'pnm', 'svg', 'tiff']);

export interface Image {
  /** SHA-256 of its bytes as they were first stored, in hexadecimal. */
  hash: string;
  type: string;
  /** In bytes. */
  size: number;
  width: number;
  height: number;
}

/** An image as an article uses it. */
export interface ArticleImage extends Image {
  /** The address that the stored HTML gives for it. */
  originalUrl: string;
  alt: string;
}

/** Refuses what is no acceptable image. */
export function checkImage(bytes: Uint8Array): Image {
  if (bytes.length > MAX_IMAGE_BYTES) throw new Refusal('BAD_USER_INPUT', 'An image may be up to 10 MB.');
  return describeImage(bytes);
}

/** Judges by the bytes alone: neither a file name nor a server's word counts. */
export function describeImage(bytes: Uint8Array): Image {
  const measured = measure(bytes);
  const type = MEDIA_TYPES.get(measured?.type ?? '');
  if (!measured || !type) {
    throw new Refusal('BAD_USER_INPUT', 'An image must be a JPEG, PNG, GIF, WebP or AVIF file.');
  }
  const { width, height } = measured;
  if (!(width * height > 0 && width * height <= MAX_PIXELS)) {
    throw new Refusal('BAD_USER_INPUT', 'An image may have up to 50 million pixels.');
  }
  return { hash: createHash('sha256').update(bytes).digest('hex'), type, size: bytes.length, width, height };
}

function measure(bytes: Uint8Array): ReturnType<typeof imageSize> | null {
  try {
    return imageSize(bytes);
  } catch {
    return null;
  }
}

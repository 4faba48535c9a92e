// A camera writes where a photo was taken into its EXIF and XMP, under many names, and into previews and films
// that it appends. So all metadata goes, and only the picture stays.
import pLimit from 'p-limit';
import type { Sharp } from 'sharp';
import { messageOf, Refusal } from '../../platform/index.js';

/**
 * How the accepted formats announce metadata. The bytes are searched, since a decoder reports only what is in the
 * usual place: none from a GIF, or from the end of a PNG. A match by chance merely costs an encoding.
 */
const SIGNS_OF_METADATA = [
  'Exif', // JPEG and AVIF
  'EXIF', // WebP
  'eXIf', // PNG
  'XMP ', // WebP and GIF
  'ns.adobe.com/', // XMP anywhere, unless it is compressed
  'XML:com.adobe.xmp', // PNG
  'application/rdf+xml', // AVIF
  'Raw profile type', // ImageMagick's PNG
  'exif:', // the same, tag by tag
  'GPSL', // a latitude or longitude in a comment, or in a PNG's text
  'Photoshop 3.0', // IPTC
  'c2pa', // content credentials
];
const PNG_SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const PNG_CHUNK_FRAME_BYTES = 12;
const PNG_PICTURE_CHUNK = /^(?:IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|acTL|fcTL|fdAT)$/;
const QUALITY = 90;

// Encoding takes much memory, and one of the four threads that passwords and files need too.
const inTurn = pLimit(1);

/** The image, upright and without metadata. One that has none is left as it is. */
export async function withoutMetadata(bytes: Buffer, type: string): Promise<Buffer> {
  if (!SIGNS_OF_METADATA.some((sign) => bytes.includes(sign))) return bytes;
  if (type === 'image/png' && isAnimatedPng(bytes)) return keepPictureChunks(bytes);
  // Imported here, since it is a large native library that most commands never need.
  const { default: sharp } = await import('sharp');
  // Browsers show a slightly damaged file too.
  const picture = sharp(bytes, { animated: type !== 'image/avif', autoOrient: true, failOn: 'none' });
  try {
    return await inTurn(() => encoded(picture, type, bytes).toBuffer());
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new Refusal('BAD_USER_INPUT', `The image cannot be read to remove its metadata (${cause}).`);
  }
}

/** In its own format. sharp writes no metadata, and converts the colours to sRGB. */
function encoded(picture: Sharp, type: string, original: Buffer): Sharp {
  switch (type) {
    case 'image/jpeg':
      return picture.jpeg({ quality: QUALITY });
    case 'image/webp':
      return picture.webp({ quality: QUALITY, lossless: original.includes('VP8L') });
    case 'image/avif':
      // Its scale is lower than the others', and its usual effort takes minutes for a large photo.
      return picture.avif({ quality: 70, effort: 1 });
    default:
      return picture;
  }
}

function* chunksOfPng(bytes: Buffer): Generator<{ name: string; chunk: Buffer }> {
  for (let start = PNG_SIGNATURE_BYTES; start + PNG_CHUNK_FRAME_BYTES <= bytes.length;) {
    const chunk = bytes.subarray(start, start + PNG_CHUNK_FRAME_BYTES + bytes.readUInt32BE(start));
    yield { name: chunk.toString('latin1', 4, 8), chunk };
    start += chunk.length;
  }
}

function isAnimatedPng(bytes: Buffer): boolean {
  for (const { name } of chunksOfPng(bytes)) if (name === 'acTL') return true;
  return false;
}

/** For an animated PNG, of which sharp would keep only the first frame. */
function keepPictureChunks(bytes: Buffer): Buffer {
  const kept = [bytes.subarray(0, PNG_SIGNATURE_BYTES)];
  for (const { name, chunk } of chunksOfPng(bytes)) if (PNG_PICTURE_CHUNK.test(name)) kept.push(chunk);
  return Buffer.concat(kept);
}

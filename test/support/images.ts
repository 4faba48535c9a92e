import { crc32, deflateSync } from 'node:zlib';
import { serve } from './loopback.js';

/** A real PNG of one colour; each `shade` gives other bytes. */
export function png(shade = 0, width = 300, height = 200) {
  function chunk(type: string, data: Buffer) {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.concat([Buffer.of(0), Buffer.alloc(width, shade)]);
  const pixels = deflateSync(Buffer.concat(Array(height).fill(row)));
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  return Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', pixels), chunk('IEND', Buffer.of())]);
}

/** Serves `/N.png` in shade N, and the given files. It calls everything a PNG, and never answers `/slow`. */
export async function serveImages(files: Record<string, Buffer | string> = {}) {
  const requested: string[] = [];
  const origin = await serve(({ url = '' }, response) => {
    requested.push(url);
    if (url === '/slow') return;
    const shade = /^\/(\d+)\.png/.exec(url)?.[1];
    const body = shade ? png(Number(shade)) : files[url];
    response.writeHead(body ? 200 : 404, { 'content-type': 'image/png' }).end(body);
  });
  return { origin, requested };
}

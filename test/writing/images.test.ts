import { createHash } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Writing1798761600104 } from '../../migrations/1798761600104-writing.js';
import { advanceClock, type Client, type TestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { headersOf } from '../support/callers.js';
import { png } from '../support/images.js';
import { DAY, HOUR, startNewsroom, step } from '../support/newsroom.js';
import { edit, read } from './support.js';

const PLACE = '50,27.01N';
const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="${PLACE}"/></rdf:RDF></x:xmpmeta>`;
const GPS = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '50/1 27/1 1/1', GPSMapDatum: PLACE } };

/** 40 by 20 pixels, black on the left and white on the right. */
function picture() {
  const pixels = Buffer.from(Array.from({ length: 800 }, (_, place) => (place % 40 < 20 ? 0 : 255)));
  return sharp(pixels, { raw: { width: 40, height: 20, channels: 1 } });
}

/** To be shown a quarter turn clockwise, which puts the black on top. */
const turnedPhoto = () => picture().withExif(GPS).withMetadata({ orientation: 6 });

function pngChunk(name: string, data: Buffer) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const inserted = (file: Buffer, at: number, part: Buffer) =>
  Buffer.concat([file.subarray(0, at), part, file.subarray(at)]);

const post = (app: TestApp, client: Client, body: Buffer) =>
  fetch(`${app.origin}/media`, { method: 'POST', body, headers: headersOf(client) });
const upload = async (app: TestApp, client: Client, body: Buffer) => (await post(app, client, body)).json();
const download = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());

async function expectClean(bytes: Uint8Array, shape: { width: number; height: number }) {
  const { exif, xmp, width, height } = await sharp(bytes).metadata();
  expect({ exif, xmp, width, height }).toEqual(shape);
  expect(Buffer.from(bytes).includes(PLACE)).toBe(false);
}

async function expectUpright(bytes: Uint8Array) {
  await expectClean(bytes, { width: 20, height: 40 });
  const grey = await sharp(bytes).greyscale().raw().toBuffer();
  expect([grey[19] < 50, grey[780] > 200]).toEqual([true, true]);
}

/** Takes the tables back to how they were before the migration, lets `write` fill them, and migrates again. */
async function migrateAfter({ ctx }: TestApp, write: () => Promise<unknown>) {
  const runner = ctx.db.dataSource.createQueryRunner();
  await new Writing1798761600104().down(runner);
  await write();
  await new Writing1798761600104().up(runner);
  await runner.release();
}

test('a photo of any format is served upright and without its position', async () => {
  const app = await startNewsroom();
  const served = async (bytes: Buffer) => download((await upload(app, app.moderator, bytes)).url);
  for (const format of ['jpeg', 'png', 'webp', 'avif'] as const) {
    const photo = await turnedPhoto().toFormat(format).toBuffer();
    expect(photo.includes(PLACE), format).toBe(true);
    const image = await upload(app, app.moderator, photo);
    const bytes = await download(image.url);
    expect(image).toMatchObject({ type: `image/${format}`, width: 20, height: 40, size: bytes.length });
    await expectUpright(bytes);
    const tagged = await picture().withXmp(XMP).toFormat(format).toBuffer();
    await expectClean(await served(tagged), { width: 40, height: 20 });
  }

  const compressed = pngChunk(
    'zTXt',
    Buffer.concat([Buffer.from('Raw profile type xmp\0\0'), deflateSync(XMP)]),
  );
  expect((await served(inserted(png(), -12, compressed))).includes('zTXt')).toBe(false);
  const worded = pngChunk('tEXt', Buffer.from(`GPSLatitude\0${PLACE}`));
  expect((await served(inserted(png(), -12, worded))).includes(PLACE)).toBe(false);
  const withFilm = Buffer.concat([await picture().jpeg().toBuffer(), Buffer.from(XMP)]);
  await expectClean(await served(withFilm), { width: 40, height: 20 });

  const damaged = Buffer.concat([png().subarray(0, 33), compressed]);
  const refusal = await post(app, app.moderator, damaged);
  expect([refusal.status, await refusal.text()]).toEqual([
    400,
    expect.stringContaining('remove its metadata'),
  ]);
});

test('an animation loses its position and keeps its frames', async () => {
  const app = await startNewsroom();
  const served = async (bytes: Buffer) => download((await upload(app, app.moderator, bytes)).url);
  const frames = () => sharp([png(0, 8, 8), png(255, 8, 8)], { join: { animated: true } });
  const trailer = Array.from({ length: 256 }, (_, place) => 255 - place);
  const extension = Buffer.from([0x21, 0xff, 11, ...Buffer.from(`XMP DataXMP${XMP}`), 1, ...trailer, 0]);
  for (const animation of [
    inserted(await frames().gif().toBuffer(), -1, extension),
    await frames().withXmp(XMP).webp().toBuffer(),
  ]) {
    const bytes = await served(animation);
    await expectClean(bytes, { width: 8, height: 8 });
    expect((await sharp(bytes).metadata()).pages).toBe(2);
  }
  const animatedPng = inserted(png(), 33, pngChunk('acTL', Buffer.from([0, 0, 0, 1, 0, 0, 0, 0])));
  const text = pngChunk('iTXt', Buffer.from(`XML:com.adobe.xmp\0\0\0\0\0${XMP}`));
  expect(await served(inserted(animatedPng, -12, text))).toEqual(animatedPng);
});

test('photos that were stored with their position lose it, when they are asked for or by a job', async () => {
  const app = await startNewsroom();
  const formats = ['jpeg', 'png', 'webp'] as const;
  const photos = await Promise.all(formats.map((format) => turnedPhoto().toFormat(format).toBuffer()));
  photos.push(Buffer.concat([png().subarray(0, 33), Buffer.from(XMP)]));
  const hashes = photos.map((bytes) => createHash('sha256').update(bytes).digest('hex'));
  await migrateAfter(app, async () => {
    for (const [place, bytes] of photos.entries()) {
      const [hash, type] = [hashes[place], `image/${formats[place] ?? 'png'}`];
      await app.ctx.db.query('insert into media values ($1, $2, now(), $3)', [hash, type, bytes]);
      const image = { hash, type, size: bytes.length, width: 40, height: 20 };
      await app.ctx.db.query('insert into uploaded_images values ($1, now(), $2, $3)', [
        app.moderator.id,
        hash,
        image,
      ]);
    }
  });
  const urls = hashes.map((hash) => `${app.origin}/media/${hash}`);
  const showing = (url: string) => ({ html: `<p>A photo: <img src="${url}"></p>` });

  await app.publish(app.moderator, showing(urls[0]));
  const { createPeriodical } = await app.moderator.ask(
    'mutation { createPeriodical(input: { filter: {} }) { epubUrl } }',
  );
  const files = Object.entries(unzipSync(await download(createPeriodical.epubUrl)));
  await expectUpright(files.find(([path]) => path.startsWith('images/'))![1]);

  await app.publish(app.moderator, { html: showing(urls[1]).html + showing(urls[3]).html });
  const revalidated = await fetch(urls[1], { headers: { 'if-none-match': `"${hashes[1]}"` } });
  await expectUpright(Buffer.from(await revalidated.arrayBuffer()));
  expect((await fetch(urls[3])).status).toBe(404);

  const id = await app.publish(app.moderator, showing(urls[2]));
  await app.drainJobs();
  const { media } = await read(app.visitor, id, 'media { width height size }');
  expect(media).toEqual([{ width: 20, height: 40, size: (await download(urls[2])).length }]);
});

test("a colleague's image is published for good, but only by an address that shows it to the writer", async () => {
  const app = await startNewsroom({ GLEANER_SESSION_HOURS: '240' });
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const [shared, linked, hidden] = await Promise.all(
    [1, 2, 3].map((shade) => upload(app, colleague, png(shade))),
  );
  await app.draft(colleague, { html: `<img src="${hidden.url}">` });
  const bare = (image: { hash: string }) => `${app.origin}/media/${image.hash}`;
  const markdown = `![Ice](${shared.url}) [Map](${linked.url})
    ![](${bare(hidden)}) ![](${shared.url.replace(shared.hash, hidden.hash)})`;
  const id = await app.draft(author, { html: null, markdown });

  advanceClock(8 * DAY);
  await edit(author, id, { markdown: `${markdown} ![](${hidden.url})` });
  await author.ask(step('submitArticle', id));
  await app.moderator.ask(step('publishArticle', id));
  expect((await read(app.visitor, id, 'html')).html).toContain(`<img src="${bare(shared)}" alt="Ice">`);
  expect(await download(bare(shared))).toEqual(png(1));
  expect(await download(linked.url)).toEqual(png(2));
  expect((await fetch(bare(hidden))).status).toBe(404);
});

test("a link to a colleague's image of yesterday goes on working in a draft and in a paid article", async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const { url } = await upload(app, colleague, png(1));
  advanceClock(DAY);
  const id = await app.draft(author, { html: null, markdown: `See [the map](${url}).` });
  async function follow(client: Client) {
    advanceClock(3 * HOUR);
    const [, address] = /href="([^"]*)"/.exec((await read(client, id, 'html')).html)!;
    return download(address.replaceAll('&amp;', '&'));
  }
  expect(await follow(author)).toEqual(png(1));
  await author.ask(step('submitArticle', id));
  await app.moderator.ask(
    `mutation { publishArticle(id: ${id}, price: { amount: 500, currency: "EUR" }) { id } }`,
  );
  const buyer = await app.signInAs('READER');
  const { placeOrder } = await buyer.ask(`mutation { placeOrder(input: { articleId: ${id} }) { id } }`);
  await app.moderator.ask(step('markOrderPaid', placeOrder.id));
  expect(await follow(buyer)).toEqual(png(1));
  expect((await fetch(url)).status).toBe(404);
});

test('a stored version that has no revision gets one', async () => {
  const app = await startNewsroom();
  const id = await app.publish(app.moderator, { html: null, markdown: 'Some *words*.' });
  await migrateAfter(app, () => app.ctx.db.query('update articles set content_version = 2'));
  const { revisions } = await app.moderator.ask(
    `{ revisions(articleId: ${id}) { nodes { version markdown } } }`,
  );
  expect(revisions.nodes).toEqual([2, 1].map((version) => ({ version, markdown: 'Some *words*.' })));
});

test("stored articles get their colleagues' images, and their credits the ids of deleted sources", async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const [shared, hidden] = await Promise.all([1, 2].map((shade) => upload(app, colleague, png(shade))));
  const own = await upload(app, author, png(3));
  const forged = shared.url.replace(shared.hash, hidden.hash);
  const [articleId] = await givenArticles(app, [{ title: 'Wire' }]);
  const markdown = `![Tom's "ice" & snow](${shared.url}) ![](${forged}) ![](${own.url})`;
  const credits = [{ title: 'A book' }, { articleId }];
  const id = await app.publish(author, { html: null, markdown, credits });
  await app.moderator.ask(`mutation { deleteArticle(id: ${articleId}) }`);
  const selection = 'html media { url originalUrl alt size } credits { title }';
  const right = await read(app.visitor, id, selection);

  await migrateAfter(app, () =>
    app.ctx.db.query(`update articles set media = media - 0; update revisions set media = media - 0;
      delete from article_media where hash = '${shared.hash}'; delete from revision_images where hash = '${shared.hash}'`),
  );
  advanceClock(3 * HOUR);
  expect(await read(app.visitor, id, selection)).toEqual(right);
  expect(await download(right.media[0].url)).toEqual(png(1));
  expect((await fetch(forged)).status).toBe(404);
  await edit(app.moderator, id, { markdown, credits });
  expect(await read(app.visitor, id, selection)).toEqual(right);
});

import { pipeline } from 'node:stream/promises';
import { audited } from '../../../operations/index.js';
import { exportFile, receiveUpload } from '../../../import-export/index.js';
import { HttpRefusal, sendJson } from '../http-replies.js';
import type { Route } from './route.js';

const FLAGS: Partial<Record<string, boolean>> = { '': true, true: true, false: false };

export const importRoute: Route = {
  method: 'POST',
  path: /^\/import$/,
  async answer(ctx, { request, response, query }) {
    if (request.headers['content-type']?.startsWith('multipart/')) {
      throw new HttpRefusal(415, 'Send the file itself as the body, not a form: curl --data-binary @FILE.');
    }
    const { name = '', public: flag = 'false', ...options } = Object.fromEntries(query);
    const file = { name, statedSize: Number(request.headers['content-length'] ?? 0), body: request };
    const task = await audited(
      ctx,
      { channel: 'API', action: 'uploadFile' },
      () => receiveUpload(ctx, file, { ...options, public: FLAGS[flag] ?? flag }),
      ({ id }) => ({ subjectId: id }),
    );
    sendJson(response, 202, { taskId: task.id });
  },
};

export const exportRoute: Route = {
  method: 'GET',
  path: /^\/export$/,
  async answer(ctx, { request, response, query }) {
    const file = exportFile(ctx, Object.fromEntries(query));
    response.writeHead(200, {
      'content-type': `${file.contentType}; charset=utf-8`,
      'content-disposition': `attachment; filename="${file.name}"`,
      'cache-control': 'no-store',
    });
    if (request.method === 'HEAD') return void response.end();
    await pipeline(file.content(), response).catch((error: NodeJS.ErrnoException) => {
      // A client may stop reading whenever it likes.
      if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
    });
  },
};

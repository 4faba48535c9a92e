// Where mailed links lead when there is no front end. Opening one changes nothing, since mail scanners open links.
import type { ServerResponse } from 'node:http';
import { resetPassword, verifyEmail } from '../../accounts/index.js';
import { Refusal } from '../../platform/index.js';
import { escapeHtml } from '../../text/html/escape.js';
import { statusOf } from '../http-replies.js';
import { readBody } from '../read-body.js';
import type { Route } from './route.js';

const PATH = /^\/(verify-email|reset-password)$/;
const MAX_FORM_BYTES = 16 * 1024;

const NAME_FIELD =
  '<p><label>Name <input name="name" required maxlength="200" autocomplete="name"></label></p>';
const PASSWORD_FIELD =
  '<p><label>New password <input name="password" type="password" required minlength="8" autocomplete="new-password"></label></p>';

const VERIFICATION = {
  title: 'Finish registering',
  fields: NAME_FIELD + PASSWORD_FIELD,
  submit: verifyEmail,
};
const RESET = { title: 'Reset your password', fields: PASSWORD_FIELD, submit: resetPassword };

const pageAt = (parts: string[]): typeof RESET => (parts.includes('verify-email') ? VERIFICATION : RESET);
const formOf = (fields: string): string => `<form method="post">${fields}<button>Save</button></form>`;

export const mailedLinkRoutes: Route[] = [
  {
    method: 'GET',
    path: PATH,
    answer(_, { response, parts }) {
      const { title, fields } = pageAt(parts);
      sendPage(response, 200, title, formOf(fields));
    },
  },
  {
    method: 'POST',
    path: PATH,
    async answer(ctx, { request, response, parts, query }) {
      const { title, fields, submit } = pageAt(parts);
      const body = (await readBody(request, MAX_FORM_BYTES)).toString();
      try {
        await submit(ctx, {
          ...Object.fromEntries(new URLSearchParams(body)),
          token: query.get('token') ?? '',
        });
        sendPage(response, 200, title, '<p>Done. You can sign in now.</p>');
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        sendPage(
          response,
          statusOf(error),
          title,
          `<p role="alert">${escapeHtml(error.message)}</p>${formOf(fields)}`,
        );
      }
    },
  },
];

function sendPage(response: ServerResponse, status: number, title: string, body: string): void {
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; form-action 'self'; frame-ancestors 'none'",
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  });
  response.end(
    `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>${title}</title><h1>${title}</h1>${body}</html>`,
  );
}

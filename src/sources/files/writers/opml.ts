import { getOrInsert } from '../../../text/get-or-insert.js';
import { toSingleLine } from '../../../text/html/characters.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { accessMarkOf } from '../restrictions/access-marks.js';
import type { Subscription } from '../rows.js';

type ExportedSource = Subscription & { isPublic: boolean };

interface Folder {
  folders: Map<string, Folder>;
  subscriptions: ExportedSource[];
}

function outlinesOf({ folders, subscriptions }: Folder, indent: string): string[] {
  const named = (name: string): string => {
    const text = escapeHtml(toSingleLine(name));
    return `${indent}<outline text="${text}" title="${text}"`;
  };
  return [
    ...[...folders].flatMap(([name, folder]) => [
      `${named(name)}>`,
      ...outlinesOf(folder, `${indent}  `),
      `${indent}</outline>`,
    ]),
    ...subscriptions.map(({ title, url, isPublic }) => {
      const access = accessMarkOf({ status: 'GATHERED', isPublic, isPaid: false });
      return `${named(title ?? url)} type="rss" xmlUrl="${escapeHtml(url)}" access="${access}"/>`;
    }),
  ];
}

/** A subscription with several categories is listed in the folder of each. */
export function writeOpml(subscriptions: ExportedSource[]): string {
  const emptyFolder = (): Folder => ({ folders: new Map(), subscriptions: [] });
  const top = emptyFolder();
  for (const subscription of subscriptions) {
    for (const path of subscription.categories.length > 0 ? subscription.categories : [[]]) {
      let folder = top;
      for (const name of path) folder = getOrInsert(folder.folders, name, emptyFolder);
      folder.subscriptions.push(subscription);
    }
  }
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<opml version="2.0">',
    '  <head><title>Gleaner sources</title></head>',
    '  <body>',
    ...outlinesOf(top, '    '),
    '  </body>',
    '</opml>\n',
  ].join('\n');
}

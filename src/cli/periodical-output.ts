// Only what Gleaner wrote is ever replaced.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isOwnEpub, zipFiles, type Files, type Format } from '../newsroom/periodicals/index.js';
import { Refusal } from '../platform/index.js';

/** Lists the files of the issue in a folder, one on each line. */
const FILE_LIST = '.gleaner-periodical';
const OWN_PATH = /^(?:images\/)?[\w-]+\.\w+$/;

export function formatOf(path: string): Format {
  return /\.epub$/i.test(path) ? 'epub' : 'folder';
}

export function requireFreePlace(path: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return;
  const isFree =
    formatOf(path) === 'epub'
      ? found.isFile() && (found.size === 0 || isOwnEpub(readFileSync(path)))
      : found.isDirectory() && (readdirSync(path).length === 0 || existsSync(join(path, FILE_LIST)));
  if (!isFree) {
    throw new Refusal(
      'CONFLICT',
      `${path} exists and is not a periodical from Gleaner. Give --out another path.`,
    );
  }
}

export function writeIssue(path: string, files: Files): void {
  requireFreePlace(path);
  if (formatOf(path) === 'folder') return writeFolder(path, files);
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.part`;
  writeFileSync(draft, zipFiles(files));
  renameSync(draft, path);
}

function writeFolder(folder: string, files: Files): void {
  const list = join(folder, FILE_LIST);
  const listed = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  const earlier = listed.filter((path) => OWN_PATH.test(path));
  mkdirSync(join(folder, 'images'), { recursive: true });
  // Listed before they are written, so that a run that is cut short can be repeated.
  writeFileSync(list, [...earlier, ...files.keys()].join('\n'));
  for (const [path, bytes] of files) writeFileSync(join(folder, path), bytes);
  for (const path of earlier) if (!files.has(path)) rmSync(join(folder, path), { force: true });
  writeFileSync(list, [...files.keys()].join('\n'));
}

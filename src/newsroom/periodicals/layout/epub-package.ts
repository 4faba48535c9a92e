import { strFromU8, unzipSync } from 'fflate';
import { imagePath, type Edition } from './edition.js';
import { asText, dateOfIssue, linkTo, page } from './pages.js';

export const MIMETYPE = 'mimetype';
const PACKAGE_PATH = 'package.opf';
const GENERATOR = '<meta name="generator" content="Gleaner"/>';
const XHTML = 'application/xhtml+xml';
/** Every reader shows these. An image of another type must name one that stands in for it. */
const CORE_IMAGE_TYPES = new Set(['image/jpeg', 'image/png', 'image/gif']);
const STAND_IN = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><title>Image</title>
<rect width="16" height="9" fill="#ddd"/></svg>`;
const CONTAINER = `<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="${PACKAGE_PATH}" media-type="application/oebps-package+xml"/></rootfiles>
</container>`;

/** The files that make a book of the pages. Call it after writing them, when it is known which images they show. */
export function epubPackage(edition: Edition): [string, string][] {
  return [
    [MIMETYPE, 'application/epub+zip'],
    ['META-INF/container.xml', CONTAINER],
    [PACKAGE_PATH, packageDocument(edition)],
    ['contents.xhtml', contentsPage(edition)],
    ['stand-in.svg', STAND_IN],
  ];
}

export function isOwnEpub(bytes: Uint8Array): boolean {
  try {
    const found = unzipSync(bytes, { filter: ({ name }) => name === PACKAGE_PATH })[PACKAGE_PATH];
    return found !== undefined && strFromU8(found).includes(GENERATOR);
  } catch {
    return false;
  }
}

function contentsPage(edition: Edition): string {
  const { words } = edition;
  const sections = edition.sections.map(({ name, stories }) => {
    const items = stories.map((story) => `<li>${linkTo(edition, story)}</li>`);
    return `<li><span>${asText(name)}</span><ol>\n${items.join('\n')}</ol></li>`;
  });
  return page(
    edition,
    words.contents,
    `<nav epub:type="toc" class="contents"><h1>${words.contents}</h1>
<ol><li><a href="${edition.frontPath}">${words.frontPage}</a></li>\n${sections.join('\n')}</ol></nav>`,
  );
}

function packageDocument(edition: Edition): string {
  const { issue, stories } = edition;
  const images = [...edition.shownImages.values()].map((image) => {
    const fallback = CORE_IMAGE_TYPES.has(image.type) ? '' : ' fallback="stand-in"';
    return `<item id="image-${image.hash}" href="${imagePath(image)}" media-type="${image.type}"${fallback}/>`;
  });
  const pages = stories.map(
    (story) => `<item id="article-${story.id}" href="${edition.pathOf(story)}" media-type="${XHTML}"/>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="${edition.language}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:${issue.uuid}</dc:identifier>
<dc:title>${asText(issue.title)}, ${dateOfIssue(edition)}</dc:title>
<dc:language>${edition.language}</dc:language>
<dc:date>${issue.date}</dc:date>
<meta property="dcterms:modified">${issue.createdAt.toISOString().slice(0, 19)}Z</meta>
${GENERATOR}
</metadata>
<manifest>
<item id="front" href="${edition.frontPath}" media-type="${XHTML}"/>
<item id="contents" href="contents.xhtml" media-type="${XHTML}" properties="nav"/>
<item id="style" href="style.css" media-type="text/css"/>
<item id="stand-in" href="stand-in.svg" media-type="image/svg+xml"/>
${[...pages, ...images].join('\n')}
</manifest>
<spine>
<itemref idref="front"/>
<itemref idref="contents"/>
${stories.map((story) => `<itemref idref="article-${story.id}"/>`).join('\n')}
</spine>
</package>`;
}

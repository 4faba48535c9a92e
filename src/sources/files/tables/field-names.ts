// Names are compared without case, spaces or punctuation. For each field, an earlier name beats a later one.
import { mapValues } from 'es-toolkit/object';
import { PUBLICATION_FIELDS } from '../../publication.js';

/** What a key in a JSON row may be called. Few, as a row's unknown fields are to be ignored. */
const KEYS = {
  ...mapValues(PUBLICATION_FIELDS, (_, name) => name.toLowerCase()),
  externalId: 'externalid guid',
  title: 'title headline',
  text: 'text contenttext',
  html: 'html contenthtml',
  /** Text or HTML. */
  body: 'content body abstract',
  url: 'url link',
  publishedAt: 'publishedat datepublished published pubdate date issued year',
  byline: 'byline author',
  venue: 'venue containertitle journal',
  language: 'language lang',
  categories: 'categories',
  categoryPaths: 'categorypaths',
  categoriesGuessed: 'categoriesguessed',
  createdAt: 'createdat',
  id: 'id',
  // These say whether the public may read the row.
  status: 'poststatus status',
  isPublic: 'ispublic public',
  isPublished: 'ispublished',
  /** A date in most files, and a flag in Jekyll's. */
  published: 'published',
  isDraft: 'isdraft draft',
  isDeleted: 'isdeleted deleted istrashed trashed',
  isPrivate: 'isprivate private',
  visibility: 'visibility',
  password: 'postpassword password',
  price: 'price',
  isPaid: 'ispaid paywalled',
  /** CSL-JSON's place for a program's own values. */
  custom: 'custom',
};

export type Field = keyof typeof KEYS;
export type Fields = Partial<Record<Field, unknown>>;

/** What spreadsheets, reference managers and databases also call a column. */
const COLUMNS: Partial<Record<Field, string>> = {
  externalId: 'id articleid recordid identifier uid eid key pmid',
  title: 'articletitle documenttitle itemtitle posttitle heading заголовок назва शीर्षक name subject',
  text: 'fulltext plaintext bodytext articletext',
  html: 'bodyhtml',
  body: 'postcontent article story abstractnote текст зміст анотація पाठ सामग्री description summary excerpt',
  url: 'articleurl permalink weburl href uri address посилання लिंक',
  publishedAt: `publicationdate publisheddate publishdate publishedon postdate datetime timestamp дата दिनांक तारीख
    createdat created publicationyear рік`,
  byline: 'authorname writer creator by автор लेखक',
  authors: 'authornames автори',
  venue: 'sourcetitle publicationtitle journalbook publication',
  language: 'languagecode мова भाषा',
  tags: 'authorkeywords manualtags keywords теги',
  categories: 'category section topics topic labels label категорії категорія рубрика श्रेणी',
  imageUrl: 'image',
  pdfUrl: 'pdflink pdf',
};

export type FieldNames<Name = Field> = [Name, string[]][];

function fieldNamesWith(more: typeof COLUMNS): FieldNames {
  return (Object.keys(KEYS) as Field[]).map((field) => {
    const names = `${KEYS[field]} ${more[field] ?? ''}`.trim().split(/\s+/);
    // A year says less than any date.
    return [field, names.sort((one, other) => Number(one === 'year') - Number(other === 'year'))];
  });
}

export const JSON_KEYS = fieldNamesWith({});
export const CSV_COLUMNS = fieldNamesWith(COLUMNS);

/** Each field that the names hold, with its position among them. */
export function findFields<Name>(names: string[], fieldNames: FieldNames<Name>): [Name, number][] {
  const folded = names.map((name) =>
    name
      .slice(0, 100)
      .toLowerCase()
      .replace(/\((?!s\))[^()]*\)|[^\p{L}\p{M}\d]/gu, ''),
  );
  return fieldNames.flatMap(([field, known]): [Name, number][] => {
    const name = known.find((candidate) => folded.includes(candidate));
    return name ? [[field, folded.indexOf(name)]] : [];
  });
}

export function holdsContent(fields: [Field, number][]): boolean {
  return fields.some(([field]) => ['title', 'text', 'html', 'body'].includes(field));
}

const ENGLISH = {
  contents: 'Contents',
  frontPage: 'Front page',
  /** The section of stories with no category, when it is the only one and when it is not. */
  stories: 'Stories',
  moreStories: 'More stories',
  previous: 'Previous',
  next: 'Next',
  seeAlso: 'See also',
  original: 'Read on the web',
  audio: 'Audio',
  video: 'Video',
  attachment: 'Attachment',
  empty: 'This issue has no stories.',
};

export type Wording = typeof ENGLISH;

const WORDINGS = new Map<string, Wording>([
  ['en', ENGLISH],
  [
    'uk',
    {
      contents: 'Зміст',
      frontPage: 'Перша шпальта',
      stories: 'Статті',
      moreStories: 'Інші статті',
      previous: 'Попередня',
      next: 'Наступна',
      seeAlso: 'Читайте також',
      original: 'Читати в інтернеті',
      audio: 'Аудіо',
      video: 'Відео',
      attachment: 'Вкладення',
      empty: 'У цьому випуску немає статей.',
    },
  ],
  [
    'hi',
    {
      contents: 'विषय-सूची',
      frontPage: 'मुखपृष्ठ',
      stories: 'लेख',
      moreStories: 'अन्य लेख',
      previous: 'पिछला',
      next: 'अगला',
      seeAlso: 'यह भी पढ़ें',
      original: 'वेब पर पढ़ें',
      audio: 'ऑडियो',
      video: 'वीडियो',
      attachment: 'संलग्नक',
      empty: 'इस अंक में कोई लेख नहीं है।',
    },
  ],
]);

/** The language of the periodical's own words: that of most stories, where it has words in it. */
export function wordingFor(languages: (string | null)[]): { language: string; words: Wording } {
  const counts = new Map<string, number>();
  for (const language of languages) if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  const commonest = [...counts].sort((one, other) => other[1] - one[1])[0]?.[0] ?? 'en';
  const words = WORDINGS.get(commonest);
  return words ? { language: commonest, words } : { language: 'en', words: ENGLISH };
}

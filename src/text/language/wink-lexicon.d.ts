declare module 'wink-lexicon/src/lexicon.js' {
  const tagsByWord: Record<string, string[]>;
  export default tagsByWord;
}

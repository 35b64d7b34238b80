/** Each holds for one question, so that no answer depends on those asked before it. */
export const MOST = {
  /** A search covers the widest folder around the asking file that has no more files of its language than this. */
  searchedFiles: 20_000,
  searchedCharacters: 64_000_000,
  /** Parsed to find the uses of one name. */
  parsedFiles: 40,
  parsedCharacters: 1_000_000,
  /** Parsed to find one name's declaration. */
  candidates: 8,
  /** Names, members and calls followed for one expression. */
  steps: 400,
  implementations: 40,
  /** Mentions of one name that are resolved. */
  mentions: 500,
  /** Files that construct a class, for its untyped fields to be known by what they pass. */
  constructingFiles: 6,
  /** Looked at on each side of a file, in its folder's order, to find those that are like it. */
  neighbours: 100,
  /** Fetched into a partial clone. */
  fetchedFiles: 5000,
};

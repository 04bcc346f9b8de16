const byNumbers = new Intl.Collator("en", { numeric: true }).compare;

/** The order of a folder's files, with numbers by their value. Ties, such as 1 and 01, do not depend on the listing. */
export function comparePaths(one: string, other: string): number {
  const order = byNumbers(one, other);
  return order !== 0 || one === other ? order : one < other ? -1 : 1;
}

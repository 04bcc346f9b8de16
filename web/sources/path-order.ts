/** Made on first use, since that takes several milliseconds. */
let collator: Intl.Collator | undefined;

/** The order of a folder's files, with numbers by their value. Ties, such as 1 and 01, do not depend on the listing. */
export function comparePaths(one: string, other: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  const order = collator.compare(one, other);
  return order !== 0 || one === other ? order : one < other ? -1 : 1;
}

// Lists, ids and names that several generators use.

export const SERVICES = ["frontend", "checkout", "cart", "catalog", "payment", "shipping", "redis", "postgres"];
export const NOUNS = ["Request", "Session", "Order", "Channel", "Buffer", "Query", "Token", "Cache", "Route", "Entity"];
export const VERBS = ["invoke", "process", "doFilter", "read", "write", "resolve", "execute", "lambda$run$0"];

/** Knuth's multiplicative hash constant, which scatters consecutive integers over 32 bits. */
export const SCATTER = 2654435761;

/**
 * @param {number} value
 * @param {number} digits
 */
export const hex = (value, digits) => value.toString(16).padStart(digits, "0");

/**
 * @template Item
 * @param {number} length
 * @param {(index: number) => Item} make
 */
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

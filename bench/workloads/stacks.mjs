// Call stacks for two imaginary programs. A stack is an array of function ids, root first. Each new stack keeps most
// of an earlier one and adds a short tail, so that stacks share prefixes as they do in real profiles.
import { below, chance, pick, pickSkewed, skewed } from "./random.mjs";
import { NOUNS, SCATTER, times, VERBS } from "./values.mjs";

const JAVA_FUNCTIONS = 50_000;
const PACKAGES = [
  "org/example/web/servlet",
  "io/example/channel",
  "com/example/orders/service",
  "java/util/concurrent",
  "org/example/orm/engine/internal",
  "com/example/json/databind",
];
const ROLES = ["Handler", "Factory", "Resolver", "Dispatcher", "Adapter", "Context", "Serializer"];

/**
 * Returns one of the 12 functions that the stack's leaf calls. A function has the same callees wherever it appears.
 * @param {number[]} stack
 * @param {number} functions
 */
function calleeOf(stack, functions) {
  const caller = stack.at(-1) ?? 0;
  return ((Math.imul(caller + 1, SCATTER) + skewed(12, 2) * 40503) >>> 0) % functions;
}

/** Returns the Java program's function names, indexed by id. */
export const javaNames = () =>
  times(JAVA_FUNCTIONS, (id) => `${pick(PACKAGES)}/${pick(NOUNS)}${pick(ROLES)}${id}.${pick(VERBS)}`);

/** Returns a sampler of a Java server: deep stacks, nearly all distinct. */
export function javaSampler() {
  const earlier = [times(24, (id) => id)];
  return () => {
    const base = pickSkewed(earlier, 1.5);
    const dropped = chance(0.02) ? below(base.length - 1) : skewed(Math.min(base.length, 14), 1.5);
    const stack = base.slice(0, Math.min(base.length - dropped, 120));
    for (let left = 1 + below(dropped > 14 ? 40 : 12); left > 0; left--) {
      const callee = calleeOf(stack, JAVA_FUNCTIONS);
      // One call in ten goes to a utility that is called from everywhere.
      stack.push(chance(0.1) ? skewed(JAVA_FUNCTIONS, 4) : callee);
    }
    if (earlier.length < 200_000) earlier.push(stack);
    return stack;
  };
}

/** @param {number} id */
export const nativeName = (id) => `com::example::pkg${id % 97}::Widget${id}::process`;

/**
 * Returns a sampler of a C++ program: shallower stacks, half of them repeats.
 * @param {number} functions
 */
export function nativeSampler(functions) {
  const earlier = [times(8, (id) => id)];
  return () => {
    const base = pickSkewed(earlier, 1.5);
    if (earlier.length > 50 && chance(0.5)) return base;
    const dropped = skewed(Math.min(base.length, 8), 1.5);
    const stack = base.slice(0, Math.max(1, Math.min(60, base.length - dropped)));
    for (let left = 1 + below(6); left > 0; left--) stack.push(calleeOf(stack, functions));
    if (earlier.length < 50_000) earlier.push(stack);
    return stack;
  };
}

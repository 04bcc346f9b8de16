// The package, in Node. It has no element to define, so importing it to render a page on a server does nothing.

import { openWith } from "../api/open-with.ts";
import { nodeHost } from "../node/local-engine.ts";
import { readInto } from "../node/read.ts";

export { FlameletError } from "../engine/errors.ts";

export const open = openWith(nodeHost, readInto);

const hex = (number) => number.toString(16).padStart(16, "0");
const START_US = 1_700_000_000_000_000;

export const DEEP_TRACE_ID = "00000000000000ab";
export const deepSpanId = (level) => hex(0x1000 + level);
export const querySpanId = (level) => hex(0x2000 + level);
export const DEEP_LEVELS = 40;
export const DEEP_SERVICES = 14;

/**
 * Zipkin JSON with what makes real traces awkward. Each of 40 nested steps lasts 100 ms and starts 10 s after the one
 * before. Each has a query whose name is a line break, and the last has failed. A second trace is short and plain.
 */
export function deepTrace() {
  const spans = Array.from({ length: DEEP_LEVELS }, (_, level) => {
    const timestamp = START_US + level * 10_000_000;
    const shared = { traceId: DEEP_TRACE_ID, localEndpoint: { serviceName: `service-${level % DEEP_SERVICES}` } };
    const tags = {
      "http.url": `https://shop.example/api/v2/customers/${level}/orders?include=lines,payments&currency=eur&page=1`,
      "request.body": '{"order":{"id":12345678901234567890,"lines":[{"sku":"a, b","price":1.50}],"notes":{}}}',
      ...(level === DEEP_LEVELS - 1 && { error: "404" }),
    };
    const query = `\n        SELECT id, status\n          FROM table_${level}\n         WHERE id = ?\n    `;
    return [
      {
        ...shared,
        id: deepSpanId(level),
        parentId: level > 0 ? deepSpanId(level - 1) : undefined,
        name: `post /steps/level-${level}`,
        timestamp,
        duration: 100_000,
        tags,
      },
      {
        ...shared,
        id: querySpanId(level),
        parentId: deepSpanId(level),
        name: "\n",
        timestamp: timestamp + 1000,
        duration: 90_000,
        tags: { "sql.query": query },
      },
    ];
  });
  const other = {
    traceId: hex(0xcd),
    id: hex(1),
    name: "ping",
    timestamp: START_US,
    duration: 10,
    localEndpoint: { serviceName: "probe" },
  };
  return JSON.stringify([...spans.flat(), other]);
}

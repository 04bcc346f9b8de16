// Summarises a web server's log. It is slow on purpose: docs/tutorial.md finds the slow line and fixes it.

function makeLog(length) {
  const lines = [];
  for (let i = 0; i < length; i++) lines.push(`${(i * 7919) % 20011} GET /item/${i % 500} ${i % 50 ? 200 : 500}`);
  return lines;
}

function parse(line) {
  const [visitor, method, path, status] = line.split(" ");
  return { visitor: Number(visitor), method, path, status: Number(status) };
}

function countVisitors(requests) {
  const seen = [];
  for (const { visitor } of requests) {
    if (!seen.includes(visitor)) seen.push(visitor);
  }
  return seen.length;
}

function countErrors(requests) {
  return requests.filter(({ status }) => status >= 500).length;
}

const requests = makeLog(300_000).map(parse);
console.log(`${countVisitors(requests)} visitors, ${countErrors(requests)} errors`);

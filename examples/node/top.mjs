// node top.mjs FILE: prints the five functions with the most self value, and writes a report.
import { writeFile } from "node:fs/promises";
import { open } from "flamelet";

const dataset = await open(process.argv[2]);
const { functions, unit } = await dataset.top({ limit: 5 });
for (const { name, self } of functions) console.log(name, self, unit);
await writeFile("report.html", await dataset.report({ title: "Last night's run" }));
dataset.dispose();

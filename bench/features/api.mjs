// Times one case through the package, in a process of its own: `node api.mjs CASE_AS_JSON`.

import { compare } from "howalike";
import { simulate } from "./cases.mjs";

/** @type {import("./cases.mjs").Case} */
const it = JSON.parse(process.argv[2] ?? "");
const { method } = it;
// The first call starts the workers and compiles the code.
await compare(simulate({ ...it, n: 50, groups: 2 }), { method });
const groups = simulate(it);
/** @type {number | undefined} */
let first;
const start = performance.now();
const onUpdate = () => {
  first ??= performance.now() - start;
};
await compare(groups, { method, onUpdate });
const final = performance.now() - start;
console.log(JSON.stringify({ first: first ?? final, final, memory: process.resourceUsage().maxRSS / 1024 }));

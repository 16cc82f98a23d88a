// `npm run validate [-- SEED]`: the simulation studies of tests/validation, tests/effects and
// tests/planner, whole, on a fresh seed.

import { randomInt } from "node:crypto";
import { run } from "./shell.mjs";

process.env.VALIDATION_SEED = process.argv[2] ?? String(randomInt(2 ** 32));
console.log(`Seed ${process.env.VALIDATION_SEED}`);
run("cargo", [
  "test",
  "--no-fail-fast",
  "--test",
  "validation",
  "--test",
  "effects",
  "--test",
  "planner",
  "--",
  "--include-ignored",
  "--nocapture",
  "--test-threads=1",
]);

// `npm run build`: the site and the package, in dist.
//   --quick    compiles in seconds, to a larger and slower module, and writes no types
//   --debug    likewise, with overflow checks and debug assertions
//   --package  leaves out the site

import { buildDist } from "./dist.mjs";

/** @param {string} flag */
const given = (flag) => process.argv.includes(flag);

await buildDist({
  profile: given("--debug") ? "test" : given("--quick") ? "quick" : "release",
  site: !given("--package"),
});

// `npm run test:browsers`: builds, then runs the main job in Firefox and WebKit.

import "../../scripts/build.mjs";

// The tests can be imported only once the packages are installed and dist is built.
await import("./job.test.mjs");

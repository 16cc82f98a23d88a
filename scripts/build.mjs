// `npm run build`: the site and the package, in dist. `--quick` skips the slow optimisations.

import { setUp } from "./setup.mjs";
import { buildWasm } from "./wasm.mjs";

setUp();
buildWasm(process.argv.includes("--quick"));
// The bundler can be imported only once the packages are installed.
const { bundleAll } = await import("./bundle.mjs");
await bundleAll();

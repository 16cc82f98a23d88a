// `node scripts/screenshot.mjs`, after a build: retakes docs/screenshot.png.

import { join } from "node:path";
import { settled, startSite } from "../tests/browser/harness.mjs";
import { root } from "./shell.mjs";

const site = await startSite();
const page = await site.open("", { deviceScaleFactor: 1.5 });
await settled(page);
await page.screenshot({ path: join(root, "docs", "screenshot.png"), animations: "disabled" });
await site.close();

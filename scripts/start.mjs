// `npm start`: builds the site and serves it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildDist } from "./dist.mjs";
import { root } from "./shell.mjs";

// A first release build takes minutes longer. After one, it is mostly fresh, and dist should keep it.
const released = existsSync(join(root, "www/generated/core"));
await buildDist({ profile: released ? "release" : "quick" });
if (!released) console.log('This is a quick build. After "npm run build" the site is smaller and faster.');
const { preview } = await import("vite");
const server = await preview({
  root,
  configFile: false,
  preview: { port: Number(process.env.PORT ?? 5173) },
});
server.printUrls();

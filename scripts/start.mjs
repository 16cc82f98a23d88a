// `npm start`: builds the site and serves it.

import { buildDist } from "./dist.mjs";
import { root } from "./shell.mjs";

await buildDist({ lean: false });
const { preview } = await import("vite");
const server = await preview({
  root,
  configFile: false,
  preview: { port: Number(process.env.PORT ?? 5173) },
});
server.printUrls();

// npm's `prepare` step: builds the package for `npm pack`, and for an install from a git URL.

import { realpathSync } from "node:fs";
import { root, run } from "./shell.mjs";

const { npm_command, npm_config_local_prefix } = process.env;
// npm also runs this step when it installs the checkout's own dependencies, which needs no build.
const installsHere =
  !["pack", "publish"].includes(npm_command ?? "") &&
  npm_config_local_prefix !== undefined &&
  realpathSync(npm_config_local_prefix) === realpathSync(root);
if (!installsHere) run(process.execPath, ["scripts/build.mjs", "--package"]);

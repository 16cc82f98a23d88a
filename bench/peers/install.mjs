// Finds the peers, or installs them from conda-forge into an ignored folder.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ask, root } from "../../scripts/shell.mjs";
import { skip } from "../measure.mjs";

export const PEERS = join(root, "target", "peers");

/**
 * @param {string} name a conda-forge package
 * @param {string} inside a path within its environment
 * @returns {string | undefined} that path, if the package is or can be installed
 */
function fromConda(name, inside) {
  const path = join(PEERS, name, inside);
  if (!existsSync(path))
    ask("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      join(PEERS, name),
      "-c",
      "conda-forge",
      name,
    ]);
  return existsSync(path) ? path : undefined;
}

/** @returns {string | undefined} CmdStan's folder */
export function findCmdStan() {
  return (
    process.env.CMDSTAN ??
    fromConda("cmdstan", "bin/cmdstan") ??
    skip("CmdStan. Install micromamba, or set CMDSTAN to its folder.")
  );
}

/**
 * R with bayesm, as a function that runs code on a sample `x` and returns the number printed last.
 * @returns {((code: string, x: Float64Array) => number) | undefined}
 */
export function findR() {
  const installed = ask("Rscript", ["-e", "library(bayesm)"]) !== undefined;
  const program = installed ? "Rscript" : fromConda("r-bayesm", "bin/Rscript");
  if (!program) return skip("R with bayesm. Install Debian's r-cran-bayesm, or micromamba.");
  return (code, x) => {
    const prelude = `x <- readBin(file("stdin", "rb"), "double", ${x.length})
      cpu <- function(job) sum(system.time(job)[1:2])`;
    const { status, stdout, stderr } = spawnSync(program, ["-e", `${prelude}\n${code}`], {
      input: x,
      encoding: "utf8",
      env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    });
    if (status !== 0) throw new Error(`R failed: ${stderr}`);
    return Number(stdout.trim().split(/\s+/).at(-1));
  };
}

// The three places where wasm can run: a Web Worker, a Node worker, or the calling thread.

import { compiledModule, loadWasm } from "./module.js";
import { answerer, type Reply, type Request } from "./protocol.js";
import { trustedScriptUrl } from "./trusted-types.js";
import coreScript from "./worker.ts?source";

export interface Link {
  send(request: Request, transfer: ArrayBuffer[]): void;
  /** Says whether replies are awaited, so that an idle worker does not keep Node running. */
  setBusy?(busy: boolean): void;
  close(): void;
}

export interface Listener {
  onReply(reply: Reply): void;
  onDeath(cause: string): void;
}

/** A wasm module, and the script of a worker that serves it. */
export interface Program {
  module(): Promise<WebAssembly.Module>;
  script: string;
  /** The module's exports, ready on the calling thread. */
  load(): Promise<object>;
}

const core: Program = { module: compiledModule, script: coreScript, load: loadWasm };
const scriptUrls = new Map<string, string>();

function webWorker(module: WebAssembly.Module, script: string, { onReply, onDeath }: Listener): Link {
  const url = scriptUrls.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  scriptUrls.set(script, url);
  const worker = new Worker(trustedScriptUrl(url));
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(
      event.message ?? "it could not start; the page's Content Security Policy must allow worker-src blob:",
    );
  };
  worker.postMessage(module);
  return {
    send: (request, transfer) => worker.postMessage(request, transfer),
    close: () => worker.terminate(),
  };
}

async function nodeWorker(
  module: WebAssembly.Module,
  script: string,
  { onReply, onDeath }: Listener,
): Promise<Link> {
  // A name in a variable keeps browser bundlers from resolving it.
  const name = "node:worker_threads";
  const threads: typeof import("node:worker_threads") = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ name
  );
  const prelude = `globalThis.parentPort = require("${name}").parentPort;`;
  const worker = new threads.Worker(prelude + script, { eval: true, execArgv: [] });
  worker.on("message", onReply);
  worker.on("error", (error: Error) => onDeath(error.message));
  worker.on("exit", () => onDeath("it exited"));
  worker.postMessage(module);
  return {
    send: (request, transfer) => worker.postMessage(request, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    close: () => void worker.terminate(),
  };
}

export async function workerLink(listener: Listener, program = core): Promise<Link> {
  const module = await program.module();
  if (typeof Worker !== "undefined") return webWorker(module, program.script, listener);
  if (globalThis.process?.versions?.node) return nodeWorker(module, program.script, listener);
  throw new Error("howalike needs Web Workers, which this browser does not offer.");
}

export async function localLink({ onReply }: Listener, program = core): Promise<Link> {
  const answer = answerer(await program.load());
  return { send: (request) => void answer(request).then(onReply), close: () => {} };
}

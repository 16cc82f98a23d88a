// The script of a worker that reads, samples and compares.

import * as wasm from "#wasm/wasm.js";
import { serve } from "./serve.js";

serve(wasm);

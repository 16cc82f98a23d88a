// The script of a worker that reads workbooks.

import * as wasm from "../generated/sheets/wasm.js";
import { serve } from "./serve.js";

serve(wasm);

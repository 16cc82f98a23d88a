// The script of a worker that reads workbooks.

import { serve } from "./serve.js";
import * as stored from "./stored.js";

serve(stored);

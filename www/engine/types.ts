// The public types, which are generated from Rust.

export type {
  Comparison,
  Density,
  Diagnostics,
  Difference,
  Group,
  GroupResult,
  Interval,
  Method,
  NoiseFloor,
  Note,
  PairResult,
  PointMass,
  QuantileDifference,
  Settings,
  Share,
  Skipped,
  Statistics,
  Tolerance,
  Trace,
  Verdict,
} from "#wasm/wasm.js";

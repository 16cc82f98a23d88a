export * from "./engine/read.js";

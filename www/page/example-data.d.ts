// What scripts/examples.mjs provides.

declare module "virtual:example-data" {
  const data: Record<
    "flippers" | "masses" | "wind" | "rain" | "lives" | "spread" | "shape" | "thesis",
    { name: string; values: number[] }[]
  >;
  export default data;
}

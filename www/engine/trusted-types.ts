// Lets howalike start its own scripts in a page that enforces Trusted Types.

interface Policy {
  createScriptURL(url: string): string;
}

let policy: Policy | undefined;

/** Only for addresses that howalike makes itself, never for one from a user or an attribute. */
export function trustedScriptUrl(url: string): string {
  const factory: { createPolicy(name: string, rules: Policy): Policy } | undefined = Reflect.get(
    globalThis,
    "trustedTypes",
  );
  try {
    policy ??= factory?.createPolicy("howalike", { createScriptURL: (url) => url });
  } catch {
    throw new Error("This page's Content Security Policy must allow trusted-types howalike lit-html.");
  }
  return policy?.createScriptURL(url) ?? url;
}

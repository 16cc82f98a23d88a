// Holds what is too large for session storage. IndexedDB outlives the tab, and cannot tell a closed tab
// from a sleeping one. So the bytes are encrypted, and their key is kept in the tab's session storage:
// they can stay for as long as a tab may want them, yet are unreadable once the last such tab is closed.

import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { createStore, delMany, get, getMany, keys, set, setMany } from "idb-keyval";

const DAY_MS = 24 * 3600_000;
/** How long bytes stay after a tab last used them. */
const KEPT_MS = { encrypted: 30 * DAY_MS, plain: DAY_MS };

/** All that is needed to get bytes back. A page that is served over plain HTTP cannot encrypt. */
export interface Ticket {
  id: string;
  key?: string;
}

const store = createStore("howalike-work", "work");
const bytesKey = (id: string) => ["bytes", id];
const expiryKey = (id: string) => ["expiry", id];
const expiry = ({ key }: Ticket) => Date.now() + (key ? KEPT_MS.encrypted : KEPT_MS.plain);

export function newTicket(id: string): Ticket {
  return { id, key: isSecureContext ? toBase64url(crypto.getRandomValues(new Uint8Array(32))) : undefined };
}

async function cipher(way: "encrypt" | "decrypt", { key }: Ticket, bytes: Blob): Promise<Blob> {
  if (!key) return bytes;
  const secret = await crypto.subtle.importKey("raw", fromBase64url(key), "AES-GCM", false, [way]);
  // Each key encrypts one message, so the nonce need not vary.
  const algorithm = { name: "AES-GCM", iv: new Uint8Array(12) };
  return new Blob([await crypto.subtle[way](algorithm, secret, await bytes.arrayBuffer())]);
}

/** Stores the bytes unless they are there already, and puts off their expiry. */
export async function deposit(ticket: Ticket, bytes: () => Blob): Promise<void> {
  if (await get(expiryKey(ticket.id), store)) return set(expiryKey(ticket.id), expiry(ticket), store);
  const sealed = await cipher("encrypt", ticket, bytes());
  await setMany(
    [
      // Safari's private windows refuse to store a Blob.
      [bytesKey(ticket.id), await sealed.arrayBuffer()],
      [expiryKey(ticket.id), expiry(ticket)],
    ],
    store,
  );
}

export async function withdraw(ticket: Ticket): Promise<Blob> {
  const sealed = await get<ArrayBuffer>(bytesKey(ticket.id), store);
  if (!sealed) throw new Error("The browser no longer has these data.");
  return cipher("decrypt", ticket, new Blob([sealed]));
}

export function erase(tickets: Ticket[]): Promise<void> {
  return delMany(
    tickets.flatMap(({ id }) => [bytesKey(id), expiryKey(id)]),
    store,
  );
}

/** Deletes all that has no expiry in the future. */
export async function sweep(): Promise<void> {
  const all = await keys<[string, string]>(store);
  const expiries = await getMany<number | undefined>(
    all.map(([, id]) => expiryKey(id)),
    store,
  );
  await delMany(
    all.filter((_, index) => (expiries[index] ?? 0) < Date.now()),
    store,
  );
}

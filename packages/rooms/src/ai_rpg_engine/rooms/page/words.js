const lists = new Intl.ListFormat("en-GB");

export const listed = (names) => lists.format(names);

export const counted = (name, count) => (count > 1 ? `${name} ×${count}` : name);

/** `currentBid` and `current-bid` both become "Current bid". */
export function titled(key) {
  const words = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Any JSON that a game may send, on one line. */
export function worded(value) {
  if (value == null) return "";
  if (Array.isArray(value)) return value.map(worded).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  return Object.entries(value).map(([key, member]) => `${key} ${worded(member)}`).join(", ");
}

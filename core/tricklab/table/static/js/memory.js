// What survives a reload. Every tab shares it.

const PREFIX = "tricklab.";

export const recall = (key, otherwise) => JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;

export function remember(key, value) {
  if (value === null || value === undefined) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, JSON.stringify(value));
}

/** The rest of each key that starts so. */
export const keysUnder = (start) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice((PREFIX + start).length));

// What survives a reload.

const PREFIX = "tricklab.";

export const recall = (key, otherwise) => JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;

export const remember = (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));

// The page's language, and its own phrases. All that is said of rules comes from the server.

import { recall, remember } from "./memory.js";
import { PHRASES } from "./phrases.js";

const LANGUAGES = ["en", "zh", "ja"];
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => LANGUAGES.includes(code));

export let language = recall("language", preferred ?? "en");

export function setLanguage(code) {
  language = code;
  remember("language", code);
}

export const t = (key, values) =>
  PHRASES[key][LANGUAGES.indexOf(language)].replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Any plugin may coin a field, so one that has no phrase goes by its key. */
export const fieldName = (key) => (`field-${key}` in PHRASES ? t(`field-${key}`) : key.replaceAll("-", " "));

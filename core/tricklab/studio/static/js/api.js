// Talks to the server. A refusal is thrown, and is shown as a toast unless someone catches it.

import { language, t } from "./words.js";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function call(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const sent = fetch(`/api/${path}?lang=${language}`, { method, headers, body: JSON.stringify(body) });
  const response = await sent.catch(() => Promise.reject(new Refusal(t("offline"), 0)));
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

export const post = (path, body = {}) => call("POST", path, body);
export const remove = (path) => call("DELETE", path);

/** What is at a path, or null if the server no longer has it. */
export const get = (path) =>
  call("GET", path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

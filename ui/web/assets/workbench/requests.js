// Asking the class's site, on behalf of whoever this page was drawn for.

import { PREFIX } from "../source.js";
import { say } from "../words.js";

export const workbench = /** @type {HTMLElement} */ (
  document.getElementById("workbench")
);

const PATIENCE_MS = 20000;

/** The site has answered, and asking again would not help. */
export class Refusal extends Error {}

/**
 * Another link may have been opened in this browser since, so the address says whose page this is.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function addressOf(path, query = {}) {
  return `${PREFIX}${path}?${new URLSearchParams({ ...query, of: document.body.dataset.whose ?? "" })}`;
}

/**
 * @param {number} status 0 if no answer has come
 * @param {{error?: string} | null} answer
 */
export function errorOf(status, answer) {
  const isPassing = status >= 500 || !answer?.error;
  return new (isPassing ? Error : Refusal)(
    answer?.error ?? say("page-run-no-answer"),
  );
}

/**
 * What it throws has a message for the reader.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function ask(path, options = {}) {
  const response = await fetch(addressOf(path), {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok || answer === undefined)
    throw errorOf(response?.status ?? 0, answer);
  return answer;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

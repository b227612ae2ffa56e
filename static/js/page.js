// Small things that every script needs.
export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const page = document.body.dataset;

/** Puts values into the {} of a translated phrase. */
export const fill = (phrase, ...values) => phrase.replace(/\{\}/g, () => values.shift());

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** GETs, or with `fields` POSTs. Throws when there is no answer in time. */
export async function ask(url, fields) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 8000);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      headers: { Accept: "application/json" },
      body: fields && new URLSearchParams({ ...fields, csrf_token: $("[name=csrf_token]").value }),
      signal: giveUp.signal,
    });
    return { ok: response.ok, status: response.status, data: await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

// Talking to the studio. A refusal becomes an error whose message is fit to show.

import { h } from "./dom.js";
import { t } from "./i18n.js";

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

async function send(url, options = {}) {
  const headers = { ...options.headers, "Accept-Language": document.documentElement.lang };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(t("error.offline"));
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error(t("error.restarted"));
  const reply = await response.json().catch(() => ({}));
  throw Object.assign(new Error(reply.error ?? t("error.unexpected")), { ...reply, status: response.status });
}

const sendJson = (method, url, body = {}) =>
  send(url, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const get = async (path, query) => (await send(address(path, query))).json();
export const post = async (path, body) => (await sendJson("POST", address(path), body)).json();
export const put = async (path, body) => (await sendJson("PUT", address(path), body)).json();
export const remove = async (path, query) => (await send(address(path, query), { method: "DELETE" })).json();

export async function upload(path, file) {
  return (await send(address(path, { name: file.name }), { method: "POST", body: file })).json();
}

/** Fetched first, so that a refusal is shown as a message and never saved as a file. */
export async function download(url, body) {
  const response = await sendJson("POST", url, body);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

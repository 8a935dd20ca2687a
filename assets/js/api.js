// Talking to the studio. A refusal becomes an error whose message is fit to show.

import { h } from "./dom.js";
import { t } from "./i18n.js";

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

async function send(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(t("error.offline"));
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error(t("error.restarted"));
  const reply = await response.json().catch(() => ({}));
  throw Object.assign(new Error(reply.error ?? t("error.unexpected")), { status: response.status });
}

const withJson = (method) => async (path, body = {}) => {
  const options = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await send(address(path), options)).json();
};

export const get = async (path, query) => (await send(address(path, query))).json();
export const post = withJson("POST");
export const put = withJson("PUT");
export const remove = async (path, query) => (await send(address(path, query), { method: "DELETE" })).json();

export async function upload(path, file) {
  return (await send(address(path, { name: file.name }), { method: "POST", body: file })).json();
}

/** Fetched first, so that a refusal is shown as a message and never saved as a file. */
export async function download(path, query) {
  const response = await send(address(path, query));
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

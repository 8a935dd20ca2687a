// The interface's language. It is independent of the course's.

export const LANGUAGES = { en: "English", es: "Español", eu: "Euskara", pl: "Polski", fa: "فارسی" };

let words = {};
let code = "en";
let numbers = new Intl.NumberFormat(code);

/** With no choice made, follow the browser. */
export async function useLanguage(chosen) {
  const wanted = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0])];
  code = wanted.find((candidate) => candidate in LANGUAGES) ?? "en";
  const names = fetch(`/api/names/${code}`).then((response) => response.json());
  words = { ...(await wordsIn(code)), ...(await names) };
  numbers = new Intl.NumberFormat(code, { maximumFractionDigits: 1 });
  document.documentElement.lang = code;
  document.documentElement.dir = code === "fa" ? "rtl" : "ltr";
}

export async function wordsIn(language) {
  return (await fetch(`/files/translations/${language in LANGUAGES ? language : code}.json`)).json();
}

/** By most of its letters. The browser's own guess goes by the first, and a Persian stem may begin with "DNA". */
export function directionOfText(text) {
  const count = (letters) => text.slice(0, 500).match(letters)?.length ?? 0;
  const [all, rightToLeft] = [count(/\p{L}/gu), count(/[\p{sc=Arabic}\p{sc=Hebrew}]/gu)];
  if (!all) return document.documentElement.dir;
  return rightToLeft > all / 3 ? "rtl" : "ltr";
}

export function t(key, values = {}) {
  const show = (value) => (typeof value === "number" ? number(value) : value);
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => show(values[name]));
}

/** The name of something that comes from data, such as a rule; the data's own word where we have none. */
export const named = (group, id, fallback = id) => words[`${group}.${id}`] ?? fallback;
/** A sentence of the studio's own, such as an import step. Translations list it under its English text. */
export const said = (sentence) => (Object.hasOwn(words, sentence) ? words[sentence] : sentence);
/** The parts that are there, kept apart. Persian has its own sign, because its zero looks like a dot. */
export const separated = (...parts) => parts.filter(Boolean).flatMap((part, index) => (index ? [t("separator"), part] : [part]));
export const number = (value) => numbers.format(value);
export const percent = (share) => new Intl.NumberFormat(code, { style: "percent" }).format(share);
export const moment = (time) => new Date(time).toLocaleString(code, { dateStyle: "medium", timeStyle: "short" });

export function languageName(language) {
  return LANGUAGES[language] ?? foreignName(language || "und");
}

const foreignName = (language) => new Intl.DisplayNames(code, { type: "language" }).of(language);
export const languageList = (languages) => languages.map(foreignName).join(code === "fa" ? "، " : ", ");

const measure = (value, unit) =>
  new Intl.NumberFormat(code, { style: "unit", unit, unitDisplay: code === "fa" ? "long" : "short", maximumFractionDigits: 1 }).format(value);

export const size = (bytes) =>
  bytes >= 1e9 ? measure(bytes / 1e9, "gigabyte") : measure(Math.ceil(bytes / 1e6), "megabyte");

export const duration = (seconds) =>
  seconds >= 90 ? measure(Math.round(seconds / 60), "minute") : measure(Math.ceil(seconds / 5) * 5, "second");

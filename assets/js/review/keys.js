// The workbench's keys.

import { t } from "../i18n.js";

export const KEYS = { next: "J", previous: "K", accept: "A", reject: "R", edit: "E", flag: "F", undo: "U", write: "N" };
const ARROWS = { ArrowDown: "next", ArrowUp: "previous" };
// Held down, any other key would settle or undo a whole row of questions unseen.
const REPEATING = ["next", "previous"];

export const keyHelp = () => [
  ...Object.entries(KEYS).map(([action, key]) => [key, t(`action.${action}`)]),
  ["1 – 8", t("keys.key")],
  ["Shift + 1 – 8", t("keys.swap")],
  ["Tab", t("keys.tab")],
  ["Esc", t("keys.escape")],
  ["Ctrl + Enter", t("keys.finish")],
  ["/", t("search")],
  ["?", t("keys")],
];

export function listenToKeys(actions, signal) {
  const onKey = (event) => {
    if (document.querySelector("dialog[open]") || event.isComposing || event.altKey) return;
    const [action, argument] = meaningOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(action)) actions[action](argument);
  };
  document.addEventListener("keydown", onKey, { signal });
}

function meaningOf(event) {
  const { key, code, shiftKey, target } = event;
  const control = event.ctrlKey || event.metaKey;
  if (control && key === "Enter") return ["accept"];
  if (key === "Escape") return ["leave"];
  if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return [];
  // On a Latin layout, go by the letter printed on the key; on any other, by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (control) return letter === "Z" ? ["undo"] : [];
  if (key === "/") return ["search"];
  if (key === "?" || key === "؟") return ["help"];
  const digit = code.match(/^Digit([1-8])$/)?.[1];
  if (digit) return [shiftKey ? "swap" : "markKey", digit - 1];
  if (key in ARROWS) return target.closest(".source") ? [] : [ARROWS[key]];
  return [Object.keys(KEYS).find((action) => KEYS[action] === letter)];
}

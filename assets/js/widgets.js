// The controls that screens are made of. Each is a real, labelled element.

import { fill, h, icon } from "./dom.js";
import { t } from "./i18n.js";

const SLOW_MS = 150;
let fieldsMade = 0;

/** While its action runs the button takes no second click, and shows a spinner if that takes a while. */
export function button(label, action, { look, icon: name, key, ...properties } = {}) {
  const element = h(
    look ? `button.${look}` : "button",
    { type: "button", "aria-keyshortcuts": key, ...properties },
    name && icon(name),
    label,
    key && h("kbd", { "aria-hidden": true }, key),
  );
  let running = false;
  element.onclick = async () => {
    if (running) return;
    running = true;
    const timer = setTimeout(() => element.setAttribute("aria-busy", true), SLOW_MS);
    try {
      await action();
    } finally {
      running = false;
      clearTimeout(timer);
      element.removeAttribute("aria-busy");
    }
  };
  return element;
}

export const iconButton = (name, label, action, properties) =>
  button("", action, { look: "quiet.small", icon: name, title: label, "aria-label": label, ...properties });

export function field(label, control, hint) {
  control.id = `field-${++fieldsMade}`;
  return h("div.field", h("label", { htmlFor: control.id }, label), control, hint && h("span.muted.small", hint));
}

export const searchBox = (properties) =>
  h("input", { type: "search", dir: "auto", placeholder: t("search"), "aria-label": t("search"), ...properties });

/** `choices` is a list of [value, label]. */
export const select = (choices, value, properties) =>
  h("select", { value, ...properties }, choices.map(([id, label]) => h("option", { value: id }, label)));

/** Properties that keep a control and `object[name]` alike. */
export function bound(object, name, changed = () => {}) {
  const oninput = ({ target }) => {
    object[name] = target.type !== "number" ? target.value : target.value === "" ? null : target.valueAsNumber;
    changed();
  };
  return { value: object[name] ?? "", oninput };
}

export const checkbox = (label, checked, changed) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: ({ target }) => changed(target.checked) }), label);

export const choice = (group, checked, chosen, ...content) =>
  h("label.choice", h("input", { type: "radio", name: group, checked, onchange: chosen }), content);

export function tabs(choices, current, chosen, look = "") {
  const buttons = choices.map(([id, label]) => {
    const onclick = ({ currentTarget }) => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === currentTarget);
      return chosen(id);
    };
    return h("button", { type: "button", "aria-pressed": id === current, onclick }, label);
  });
  return h(`div.tabs${look}`, { role: "group" }, buttons);
}

/** An ordinary file input that covers its box, so files can be dropped on it as well as picked. */
export function dropZone(label, hint, suffixes, take) {
  const input = h("input", { type: "file", multiple: true, accept: suffixes.join(","), "aria-label": label });
  const zone = h("div.drop", icon("upload"), h("strong", label), h("span.muted.small", hint), input);
  input.ondragenter = () => zone.classList.add("over");
  input.ondragleave = input.ondrop = () => zone.classList.remove("over");
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    return take(files);
  };
  return zone;
}

export const badge = (tone, ...content) => h(`span.badge.${tone}`, content);

export const notice = (tone, text, ...actions) =>
  h(`div.notice.${tone}`, ["warn", "bad"].includes(tone) && icon("warning"), h("span.grow", h("bdi", text)), actions);

export const waiting = (text) => h("div.notice.info", { role: "status" }, h("span.spinner"), h("bdi", text));

export const empty = (name, title, text, ...actions) =>
  h("div.empty", icon(name), h("h2", title), h("p.muted", text), h("div.row", actions));

export const link = (label, screen, look = "") => h(`a.button${look}`, { href: `#${screen}` }, label);

export const card = (title, ...content) => h("section.card", h("h2", title), content);

export const heading = (title, text, ...actions) =>
  h("div.row", h("div.grow", h("h1", title), h("p.muted", text)), actions);

/** A failure stays until it is closed. It goes inside an open dialog, which would otherwise cover it. */
export function toast(text, tone = "good", action = null) {
  const close = () => element.remove();
  const element = notice(tone, text, action, iconButton("close", t("close"), close));
  action?.addEventListener("click", close);
  if (tone === "bad") element.role = "alert";
  else setTimeout(close, action ? 10_000 : 4000);
  fill(document.querySelector("dialog[open] .messages") ?? document.getElementById("toasts"), element);
}

/** With `submit`, a form that closes once that has succeeded. */
export function dialog(title, content, { submit, label = t("save"), wide = false } = {}) {
  const close = () => element.close();
  let submitting = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submitting) return;
    submitting = true;
    try {
      await submit?.();
      close();
    } finally {
      submitting = false;
    }
  };
  const buttons = [button(t(submit ? "cancel" : "close"), close), submit && h("button.primary", label)];
  const form = h("form.stack", { onsubmit }, h("h2", { dir: "auto" }, title), content, h("div.messages.stack"));
  form.append(h("div.row", h("span.grow"), buttons));
  const element = h(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => element.remove() }, form);
  document.body.append(element);
  element.showModal();
  return element;
}

export function askName(title, value, submit) {
  const input = h("input", { value, required: true, dir: "auto" });
  dialog(title, field(t("name"), input), { submit: () => submit(input.value.trim()) });
  input.select();
}

export const confirmFirst = (label, text, submit) => dialog(label, h("p", text), { submit, label });

// Bringing in an existing bank, with everything that could not be read listed by its place.

import { upload } from "../api.js";
import { app, inCourse, refreshCourses } from "../app.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { problemList } from "../questions.js";
import { dropZone, link, notice, waiting } from "../widgets.js";

export function importing() {
  const path = inCourse("import"); // She may change course while the files are read.
  const results = h("div.stack", { "aria-live": "polite" });
  const take = async (files) => {
    for (const file of files) await importFile(path, file, results.appendChild(h("div.stack.tight")));
    await refreshCourses();
  };
  return h("section.card", dropZone(t("import.drop"), t("import.kinds"), app.choices.question_suffixes, take), results);
}

async function importFile(path, file, element) {
  const { name } = file;
  fill(element, waiting(t("material.reading", { name })));
  try {
    const { count, problems } = await upload(path, file);
    fill(element, notice("good", t("import.done", { name, count }), link(t("screen.review"), "review")), problemList(problems));
  } catch (error) {
    fill(element, notice("bad", error.message));
  }
}

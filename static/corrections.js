// An event's controls: its keys, and new fillers from words that are selected in the text.

import { restoreDraft, saveDraft } from "./drafts.js";

const isTyping = (element) => element.matches("textarea, select, input:not([type=radio], [type=checkbox])");
const showUnsaved = (form) => form.querySelector("[data-unsaved]")?.removeAttribute("hidden");
const emptyLine = (within) => [...within.querySelectorAll("[data-words]")].find((field) => !field.value);

/** The document's own characters in a range, without the names that the page adds in brackets. */
function textOf(range) {
  const copy = range.cloneContents();
  for (const aside of copy.querySelectorAll(".stands-for")) aside.remove();
  return copy.textContent;
}

/** The selection widened to whole words, and its offset in code points, as the server counts. */
function selectedWords(passage, range) {
  const [before, after] = [document.createRange(), document.createRange()];
  before.selectNodeContents(passage);
  before.setEnd(range.startContainer, range.startOffset);
  after.selectNodeContents(passage);
  after.setStart(range.endContainer, range.endOffset);
  const [earlier, chosen] = [textOf(before), textOf(range)];
  const head = /^[\p{L}\p{N}]/u.test(chosen) ? /[\p{L}\p{N}]*$/u.exec(earlier.slice(-50))[0] : "";
  const tail = /[\p{L}\p{N}]$/u.test(chosen) ? /^[\p{L}\p{N}]*/u.exec(textOf(after))[0] : "";
  const words = (head + chosen + tail).replace(/\s+/g, " ").replace(/^[\s,;:]+|[\s,;:]+$/g, "");
  return { words, at: Number(passage.dataset.at) + [...earlier].length - [...head].length };
}

function editorFor(passage) {
  const open = document.querySelector(".event-editor[open]") ?? document.querySelector("[data-adds]");
  return passage.closest(".event-editor, #card") ?? open;
}

function takeSelection() {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const around = range.commonAncestorContainer;
  const passage = (around instanceof Element ? around : around.parentElement).closest("[data-at]");
  const editor = passage && editorFor(passage);
  if (!editor) return;
  const { words, at } = selectedWords(passage, range);
  // Until it has a role, the last line follows the selection.
  const lines = [...editor.querySelectorAll("[data-words]")];
  const field = lines.find((line) => !line.value || !line.parentElement.querySelector("select").value);
  if (!field || !words || words.length > field.maxLength) return;
  if (editor.matches("details")) editor.open = true;
  field.value = words;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.nextElementSibling.value = at;
  field.parentElement.querySelector("select").focus();
}

// A double click on a sentence's label selects its word only after the button is up.
document.addEventListener("pointerup", ({ target }) => !target.closest(".event-fields") && setTimeout(takeSelection));
document.addEventListener("keyup", ({ key, target }) => key === "Shift" && !isTyping(target) && takeSelection());

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-words]")) target.nextElementSibling.value = "";
  if (!target.form?.matches(".event-fields")) return;
  saveDraft(target.form);
  showUnsaved(target.form);
});

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-focuses]");
  if (key) emptyLine(key.closest("fieldset"))?.focus();
});

document.addEventListener("keydown", (event) => {
  const editor = event.target.closest(".event-editor");
  if (!editor || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Escape" && event.target === editor) return editor.closest("tbody")?.querySelector(".opener a").focus();
  if (isTyping(event.target)) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    return (editor.querySelector(":scope > summary") ?? editor).focus();
  }
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
  const control = [...editor.querySelectorAll("[data-key]")].find((c) => c.dataset.key === key);
  if (!control || editor.matches("details:not([open])")) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}, { capture: true });

// A join or a split of incidents goes back to the table as it is filtered now.
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-keeps-query]")) target.elements.back.value = location.search.slice(1);
}, { capture: true });

const restored = new WeakSet();

function settle() {
  for (const form of document.querySelectorAll("form.event-fields")) {
    if (!restored.has(form) && restoreDraft(form).length) showUnsaved(form);
    restored.add(form);
  }
  for (const editor of document.querySelectorAll(".event-editor[data-loaded]")) {
    editor.removeAttribute("data-loaded");
    const wasCorrected = editor.hasAttribute("data-corrected");
    const isElsewhere = document.activeElement !== document.body && !editor.closest("tbody")?.contains(document.activeElement);
    if (wasCorrected || !isElsewhere) editor.focus({ preventScroll: true });
    if (!wasCorrected) editor.closest("tbody")?.scrollIntoView({ block: "nearest" });
    if (wasCorrected) editor.dispatchEvent(new CustomEvent("corrected", { bubbles: true }));
  }
  const opened = document.querySelector(".event-editor[data-opened]");
  opened?.removeAttribute("data-opened");
  opened?.querySelector("summary").focus({ preventScroll: innerWidth > 900 });
}

document.addEventListener("htmx:after:settle", settle);
settle();

// The review page's keys. Each works a control that the mouse and Tab can reach too.

import { warn } from "./forms.js";

const find = (selector) => document.querySelector(`#review ${selector}`);
const findAll = (selector) => [...document.querySelectorAll(`#review ${selector}`)];
const after = (items, current) => items[(items.indexOf(current) + 1) % items.length];

let undoIsWaiting = false;
const isSaving = () => find("#card.htmx-request");

const KEYS = {
  j: () => find(".evidence")?.scrollBy(0, 200),
  k: () => find(".evidence")?.scrollBy(0, -200),
  m: () => after(findAll("[data-member]"), document.activeElement)?.focus(),
  d: openDocument,
  n: writeNote,
  w: toggleDetails,
};

function openDocument() {
  const top = find(".evidence")?.getBoundingClientRect().top;
  findAll(".source").find((link) => link.getBoundingClientRect().top >= top)?.click();
}

function writeNote() {
  const note = find("[name=note]");
  if (!note) return;
  note.closest("details").open = true;
  note.focus();
}

function toggleDetails() {
  const all = findAll("[data-more]");
  const open = !all[0]?.open;
  for (const details of all) details.open = open;
  if (open) all[0]?.scrollIntoView({ block: "nearest" });
}

function reveal(control) {
  control?.scrollIntoView({ block: "nearest" });
  return control;
}

function cycle(group) {
  const options = [...reveal(group).querySelectorAll("input")];
  after(options, group.querySelector(":checked")).click();
}

function narrow(select) {
  reveal(select).selectedIndex = (select.selectedIndex + 1) % select.length;
}

function actionFor(event) {
  // By position, since Shift gives another character on each keyboard layout.
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const select = digit && event.shiftKey && find(`[data-narrows="${digit}"]`);
  if (select) return () => narrow(select);
  if (digit && event.shiftKey && event.key !== digit) return null;
  const key = digit ?? event.key.toLowerCase();
  if (key === "u" && isSaving()) return () => (undoIsWaiting = true);
  const group = findAll("[data-cycle]:not([hidden])").find((g) => g.dataset.cycle === key);
  if (group) return () => cycle(group);
  const control = findAll("[data-key]").find((c) => c.dataset.key === key);
  return control ? () => reveal(control).click() : KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key === "Escape") find("h1")?.focus();
    return;
  }
  // Enter on a tick box would otherwise accept the card.
  const ticking = event.key === "Enter" && target.matches("input");
  const action = ticking ? () => target.click() : actionFor(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not answer the cards that follow.
  if (!event.repeat || "jk".includes(event.key)) action();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("#review button");
  if (button?.dataset.opens) {
    document.getElementById(button.dataset.opens).showModal();
  } else if (button && event.detail > 1) {
    // The next card can be up before a double click ends.
    event.preventDefault();
    warn("That was a double click. Only the first click counted.");
  } else if (button?.dataset.key === "u" && isSaving()) {
    // The decision to take back is the one that is still on its way.
    event.preventDefault();
    undoIsWaiting = true;
  }
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!undoIsWaiting || !ctx.request.action.endsWith("/decisions")) return;
  undoIsWaiting = false;
  if (ctx.response?.status === 200) find("[data-key=u]").click();
});

function showMapping() {
  const card = document.querySelector("#card[data-kind=pattern]");
  if (!card) return;
  const predicate = new FormData(card).get("predicate");
  for (const group of findAll("[data-predicate]")) group.hidden = group.dataset.predicate !== predicate;
  const mapped = findAll("[data-predicate]:not([hidden]) :checked").some((role) => role.value);
  find("#outcome").textContent = mapped ? "" : "No slot has a role, so this would extract nothing.";
}

document.addEventListener("change", showMapping);

let shown = find("#card");
document.addEventListener("htmx:after:settle", () => {
  if (shown === find("#card")) return;
  shown = find("#card");
  showMapping();
  if (!document.querySelector("dialog[open]")) shown?.querySelector("h1").focus();
});
showMapping();

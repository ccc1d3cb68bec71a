// What is typed on a card or an event is kept for as long as the tab is open. It comes back with it:
// after an undo, a reload or a visit to another page.

const KEY = "drafts";
const MOST_KEPT = 50;

const stored = () => JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !["hidden", "submit"].includes(field.type));
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const nameOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (isChoice(field) ? field.checked : field.value);

export function saveDraft(form) {
  if (!form.dataset.draft) return;
  const others = Object.entries(stored()).filter(([key]) => key !== form.dataset.draft);
  const draft = Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), stateOf(field)]));
  sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries([...others.slice(1 - MOST_KEPT), [form.dataset.draft, draft]])));
}

/** Gives the fields that it changed. */
export function restoreDraft(form) {
  const draft = stored()[form.dataset.draft] ?? {};
  // Ticking one radio button unticks the rest, and a group whose choice has gone keeps its own.
  const wanted = (field) => nameOf(field) in draft && (field.type !== "radio" || draft[nameOf(field)]);
  const changed = fieldsOf(form).filter((field) => wanted(field) && draft[nameOf(field)] !== stateOf(field));
  for (const field of changed) field[isChoice(field) ? "checked" : "value"] = draft[nameOf(field)];
  return changed;
}

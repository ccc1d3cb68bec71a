// A pattern card's roles: only the chosen event's are shown, and no two controls disagree.

const patternCard = () => document.querySelector("#card[data-kind=pattern]");
const furtherRoles = (card) => [...card.querySelectorAll("[data-further]")];

export function showMapping() {
  const card = patternCard();
  if (!card) return;
  const fields = new FormData(card);
  const predicate = fields.get("predicate");
  for (const group of card.querySelectorAll("[data-predicate]")) group.hidden = group.dataset.predicate !== predicate;
  for (const box of furtherRoles(card)) {
    const label = box.closest("label");
    const ofChosen = box.dataset.further === predicate;
    label.classList.toggle("of-chosen", ofChosen);
    // A slot's first role is not offered again as a further one.
    label.hidden = ofChosen && fields.get(box.name.replace("also:", "role:")) === box.value;
    if (label.hidden) box.checked = false;
  }
  const mapped = [...card.querySelectorAll("[data-predicate]:not([hidden]) :checked, [data-further]:checked")].some((role) => role.value);
  card.querySelector("#outcome").textContent = mapped ? "" : "No slot has a role, so this would extract nothing.";
}

document.addEventListener("change", ({ target }) => {
  const card = patternCard();
  if (!card || target.form !== card) return;
  // Further roles are suggested together with an event and a first role, and go when those do.
  if (target.name === "predicate") {
    for (const box of furtherRoles(card)) box.checked = box.defaultChecked && target.defaultChecked;
  } else if (target.name.startsWith("role:") && !target.value) {
    for (const box of furtherRoles(card)) if (box.name === target.name.replace("role:", "also:")) box.checked = false;
  }
  showMapping();
});

// A slot can be narrowed in two places. Whichever was used last holds, and the other shows that.
document.addEventListener("input", ({ target }) => {
  const [, way, slot] = /^(narrow|must):(.*)/.exec(target.name) ?? [];
  const other = way && target.form.elements[`${way === "narrow" ? "must" : "narrow"}:${slot}`];
  if (other) other.value = other.defaultValue ?? "";
});

// The pattern editor: words that are clicked, and a nearby pattern that is taken up.

const editor = () => document.getElementById("editor");

function showUsedWords() {
  for (const word of document.querySelectorAll(".word")) word.classList.toggle("unused", !word.control.checked);
  // A further event's fields are named after the places that the parts have now.
  for (const label of document.querySelectorAll("[data-part]")) {
    const place = editor().elements[`slot-${label.dataset.part}`];
    label.hidden = label.control.hidden = !place.value && !label.control.value;
    if (place.selectedOptions) label.firstElementChild.textContent = place.selectedOptions[0].text;
  }
}

document.addEventListener("input", ({ target }) => {
  const box = document.getElementById(target.dataset.uses);
  if (box && target.value) box.checked = true;
  showUsedWords();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#editor [id^=use-]:checked")) return;
  editor().elements[target.id.replace("use", "role")].focus();
});

document.addEventListener("click", ({ target }) => {
  const taken = target.closest("[data-takes]")?.dataset.takes;
  if (!taken) return;
  const { pos, trigger, slots } = JSON.parse(taken);
  const fields = editor().elements;
  fields.pos.value = pos;
  fields.trigger.value = trigger;
  fields.voice.value = "";
  for (let row = 0; fields[`slot-${row}`]; row++) {
    fields[`must-${row}`].value = slots[fields[`slot-${row}`].value] ?? "";
  }
  fields.trigger.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("htmx:after:settle", showUsedWords);
showUsedWords();

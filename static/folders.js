// Folders, dropped on a form or chosen in it. Each is sent as one tar archive, so that it may hold
// any number of files and their documents get the ids that `patternsmith import` would give them.

import { warn } from "./forms.js";

const BLOCK = 512;
const encoder = new TextEncoder();

function header(name, size, type) {
  const block = new Uint8Array(BLOCK);
  const write = (text, at) => block.set(encoder.encode(text), at);
  write(name, 0);
  write(size.toString(8).padStart(11, "0"), 124);
  write(" ".repeat(8), 148);
  write(type, 156);
  write("ustar  ", 257);
  write(`${block.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
  return block;
}

const padding = (size) => new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);

// The archive only refers to the files, which the browser reads as it sends them.
function packed(folderName, members) {
  const parts = members.flatMap(([path, file]) => {
    // An entry of type L carries the next one's name, however long it is.
    const name = encoder.encode(`${path}\0`);
    const naming = [header("././@LongLink", name.length, "L"), name, padding(name.length)];
    return [...naming, header("file", file.size, "0"), file, padding(file.size)];
  });
  return new File([...parts, new Uint8Array(2 * BLOCK)], `${folderName}.tar`);
}

const isHidden = (name) => name.startsWith(".");

// Each file under a folder, after its path inside it.
async function membersOf(folder, prefix = "") {
  const reader = folder.createReader();
  const pending = [];
  // A reader gives a hundred entries at a time.
  for (let entries; (entries = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const entry of entries.filter(({ name }) => !isHidden(name))) {
      const path = prefix + entry.name;
      pending.push(entry.isDirectory ? membersOf(entry, `${path}/`) : fileOf(entry).then((file) => [[path, file]]));
    }
  }
  return (await Promise.all(pending)).flat();
}

const fileOf = (entry) => new Promise(entry.file.bind(entry));

function choose(zone, files, count) {
  const input = zone.querySelector("[name=files]");
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  say(zone, `${count.toLocaleString("en")} ${count === 1 ? "file is" : "files are"} ready to upload.`);
}

function say(zone, text) {
  zone.querySelector("[role=status]").textContent = text;
}

async function takeDropped(zone, items) {
  // The items are gone once the event is over, so all are taken before the first wait.
  const dropped = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  let count = 0;
  say(zone, "Looking through the files…");
  for (const [entry, file] of dropped) {
    const members = entry?.isDirectory ? await membersOf(entry) : null;
    files.push(members ? packed(entry.name, members) : file);
    count += members ? members.length : 1;
  }
  choose(zone, files, count);
}

function takeChosen(zone, files) {
  const paths = files.map((file) => [file.webkitRelativePath.split("/"), file]);
  const members = paths.map(([[, ...parts], file]) => [parts, file]).filter(([parts]) => !parts.some(isHidden));
  if (!members.length) return say(zone, "That folder has no files.");
  choose(zone, [packed(paths[0][0][0], members.map(([parts, file]) => [parts.join("/"), file]))], members.length);
}

function setUp(zone) {
  const picker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  picker.addEventListener("change", () => takeChosen(zone, [...picker.files]));
  const button = zone.querySelector("[data-chooses-folder]");
  button.hidden = false;
  button.addEventListener("click", () => picker.click());
  zone.addEventListener("change", () => say(zone, ""));

  // The whole page takes a drop, since a near miss would make the browser leave it.
  const isForZone = ({ dataTransfer, target }) => dataTransfer.types.includes("Files") && !target.matches?.("[type=file]:not([name=files])");
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("dragover", (event) => {
    if (!isForZone(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("drop", (event) => {
    if (!isForZone(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    takeDropped(zone, event.dataTransfer.items).catch((error) => {
      say(zone, "");
      warn(`The folder could not be read (${error.message}). Pack it as a .zip, and choose that.`);
    });
  });
}

const zone = document.querySelector("[data-drop]");
if (zone) setUp(zone);

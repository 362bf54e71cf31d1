// The notes of the prepared encounters in a fight, for as long as it lasts.
import { idsIn, list } from "./selection.js";
import { byId, loader, on } from "./shared.js";

const notes = byId("notes");
const pages = loader(notes, 0);
let shown = "";

// Reinforcements bring their own notes, and show as a change in how many there are.
function follow() {
  const fighting = byId("go").dataset.turn !== undefined;
  const now = fighting ? `${byId("heading").dataset.fight} ${idsIn(list).length}` : "";
  if (now === shown) return;
  shown = now;
  pages.cancel();
  if (fighting) pages.load("GET", "encounters/notes");
  else notes.replaceChildren();
}

on("bloodied:push", follow);
follow();

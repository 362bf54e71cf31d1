// The notes of a prepared encounter, for as long as its fight lasts.
import { byId, loader, on } from "./shared.js";

const notes = byId("notes");
const pages = loader(notes, 0, "innerHTML");
let fight = "";

function follow() {
  if (fight === (fight = byId("heading").dataset.fight)) return;
  pages.cancel();
  notes.replaceChildren();
  if (fight) pages.load("GET", "encounters/notes");
}

on("bloodied:push", follow);
follow();

// The GM's page. Each module attaches its own listeners; no rule of the game is in any of them.
import "./bar.js";
import "./drag.js";
import "./keys.js";
import "./menus.js";
import "./notes.js";
import "./panel.js";
import "./pointer.js";

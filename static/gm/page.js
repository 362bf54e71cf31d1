// The GM's page. Each module attaches its own listeners; no rule of the game is in any of them.
import "./acting.js";
import "./bar.js";
import "./cards.js";
import "./drag.js";
import "./keys.js";
import "./menus.js";
import "./notes.js";
import "./panel.js";
import "./pointer.js";

// Shows the race that came with the page, and then lets the reader change it if the module has its puzzle.

import { find, tell, unpack } from "./common.js";
import { Editor } from "./editor.js";
import { Player } from "./player.js";
import { Solvers } from "./solvers.js";
/** @import { Replay } from "./common.js" */

try {
  /** @type {Replay} */
  const replay = await unpack(find("#replay", HTMLScriptElement).text, "deflate").json();
  const player = new Player(replay);
  find("#ends", HTMLElement).remove();
  const { text, dataset } = find("#module", HTMLScriptElement);
  if (text) {
    const solvers = new Solvers(text);
    const { puzzles = [], error } = await solvers.ask("list");
    // A user's own puzzle may have the name of one of ours, but hardly its cells too.
    const offer = puzzles.find(({ name, legend }) => name === dataset.puzzle && JSON.stringify(legend) === JSON.stringify(replay.legend));
    if (offer) new Editor(player, solvers, puzzles, offer, replay);
    else if (error) tell(`The board cannot be changed in this browser: ${error}.`);
  }
  document.body.ariaBusy ??= "false";
} catch (error) {
  tell(`This browser cannot replay the searches (${error}).`);
  throw error;
}

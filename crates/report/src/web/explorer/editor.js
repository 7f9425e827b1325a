// Choosing a puzzle, a board and the solvers, racing them again, and keeping all that in the link.

import { find, make, pack, tell, unpack } from "./common.js";
import { Drawing } from "./drawing.js";
/** @import { Board } from "./board.js" */
/** @import { Replay } from "./common.js" */
/** @import { Player } from "./player.js" */
/** @import { Offer, Race, Solvers } from "./solvers.js" */

/** The size of the first board of another puzzle, on which a cell has room for its symbol. */
const FIRST_SIZE = { width: 32, height: 24 };
/** The choice of a board that has only its two ends. */
const EMPTY = "(empty)";

export class Editor {
  /**
   * @param {Player} player
   * @param {Solvers} solvers
   * @param {Offer[]} offers
   * @param {Offer} offer The puzzle that the player shows.
   * @param {Replay} recorded What the page came with.
   */
  constructor(player, solvers, offers, offer, recorded) {
    this.player = player;
    this.solvers = solvers;
    this.offers = offers;
    this.offer = offer;
    this.recorded = { offer, replay: recorded };
    this.drawing = new Drawing(player, () => this.raceAgain());
    /**
     * The race that waits for the one under way. Only the latest is of use.
     * @type {{ race: Race, shown?: Board } | undefined}
     */
    this.next = undefined;
    this.form = find("#editor", HTMLFormElement);
    this.puzzle = find("#puzzle", HTMLSelectElement);
    this.family = find("#family", HTMLSelectElement);
    this.numbers = ["#width", "#height", "#seed"].map((id) => find(id, HTMLInputElement));
    this.chooser = find("#solvers", HTMLElement);

    this.puzzle.append(...offers.map(({ title, name }) => new Option(title, name)));
    this.puzzle.addEventListener("change", () => {
      const { name, families, usual } = offers[this.puzzle.selectedIndex];
      this.ask({ puzzle: name, board: { seeded: { family: families[0].name, size: FIRST_SIZE, seed: "0" } }, solvers: usual });
    });
    for (const control of [this.family, ...this.numbers]) control.addEventListener("change", () => this.newBoard());
    this.chooser.addEventListener("change", () => this.raceAgain());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    find("#save", HTMLElement).addEventListener("click", () => this.save());
    addEventListener("hashchange", () => this.followLink());
    this.form.hidden = false;
    this.showChoices(recorded);
    this.player.resize();
    if (location.hash) this.followLink();
  }

  get chosen() {
    return [...this.chooser.querySelectorAll("input:checked")].map((box) => box.getAttribute("value") ?? "");
  }

  /**
   * Makes the controls say what is shown.
   * @param {Replay} replay
   * @param {Race["board"]} [origin]
   */
  showChoices({ searches }, origin) {
    const [{ offer }, { board }] = [this, this.player];
    const seeded = origin && "seeded" in origin ? origin.seeded : undefined;
    this.puzzle.value = offer.name;
    const families = offer.families.map(({ name, about }) => Object.assign(new Option(name, name), { title: about }));
    this.family.replaceChildren(make("option", { value: "", hidden: true }, "this one"), ...families, new Option(EMPTY, EMPTY));
    this.family.value = seeded?.family ?? "";
    [board.width, board.height, seeded?.seed ?? this.numbers[2].value].forEach((value, at) => (this.numbers[at].value = String(value)));
    const box = (/** @type {string} */ value) =>
      make("input", { type: "checkbox", value, checked: searches.some(({ solver }) => solver === value) });
    this.chooser.replaceChildren(...offer.solvers.map(({ name, about }) => make("label", { title: about }, box(name), ` ${name}`)));
    const isAllowed = board.symbols.length <= offer.most_cells;
    const own = searches.map(({ solver }) => solver).filter((solver) => offer.solvers.every(({ name }) => name !== solver));
    this.drawing.offerTools(isAllowed, own.length > 0);
    const notes = [
      offer.about,
      isAllowed ? "" : "This board is too large to be changed here.",
      own.length > 0 ? `The page has only a recording of ${own.join(", ")}, which goes when the race changes.` : "",
    ];
    find("#about", HTMLElement).textContent = notes.join(" ");
  }

  newBoard() {
    const { offer } = this;
    const size = { width: this.numbers[0].valueAsNumber, height: this.numbers[1].valueAsNumber };
    if (!this.form.reportValidity()) return;
    const family = this.family.value || offer.families[0].name;
    const seeded = { family, size, seed: this.numbers[2].value };
    if (family !== EMPTY) return this.ask({ puzzle: offer.name, board: { seeded }, solvers: this.chosen });
    const { board } = this.player;
    const cells = Array(size.width * size.height).fill(board.keysOf("floor")[0].symbol);
    const [start, goal = start] = board.keysOf("marker").map(({ symbol }) => symbol);
    const middle = Math.floor(size.height / 2) * size.width;
    const margin = Math.floor(size.width / 5);
    Object.assign(cells, { [middle + margin]: start, [middle + size.width - 1 - margin]: goal });
    const rows = Array.from({ length: size.height }, (_, y) => cells.slice(y * size.width, (y + 1) * size.width).join(""));
    this.ask({ puzzle: offer.name, board: { rows }, solvers: this.chosen });
  }

  /** Races the board as it is now. */
  raceAgain() {
    const { board } = this.player;
    this.ask({ puzzle: this.offer.name, board: { rows: board.rows }, solvers: this.chosen }, board);
  }

  /**
   * @param {Race} race
   * @param {Board} [shown] Its board, if the player has that already. The reader may draw on it meanwhile.
   */
  async ask(race, shown) {
    this.next = { race, shown };
    if (document.body.ariaBusy === "true") return;
    document.body.ariaBusy = "true";
    while (this.next) {
      const { race, shown } = this.next;
      this.next = undefined;
      const solvers = race.solvers.length > 0 ? race.solvers : ["dijkstra"];
      const { replay, error } = await this.solvers.ask({ race: { ...race, solvers } });
      tell(error ? `This board cannot be raced: ${error}.` : "");
      if (!replay) continue;
      this.offer = this.offers.find(({ name }) => name === race.puzzle) ?? this.offer;
      const isSameBoard = shown === this.player.board;
      this.player.show(replay, true, shown);
      if (isSameBoard && race.solvers.length > 0) this.family.value = "";
      else this.showChoices(replay, race.board);
      if (!this.next) await this.writeLink({ ...race, solvers });
    }
    document.body.ariaBusy = "false";
  }

  /** @param {Race} race */
  async writeLink({ puzzle, board, solvers }) {
    const { size, ...names } = "seeded" in board ? board.seeded : { size: undefined, board: await pack(board.rows.join("\n")) };
    const link = new URLSearchParams({ puzzle, solvers: solvers.join(" "), ...names });
    if (size) link.set("size", `${size.width}x${size.height}`);
    history.replaceState(null, "", `#${link}`);
  }

  async followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [puzzle, packed] = [link.get("puzzle"), link.get("board")];
    if (puzzle === null) {
      this.offer = this.recorded.offer;
      this.player.show(this.recorded.replay, false);
      return this.showChoices(this.recorded.replay);
    }
    const solvers = link.get("solvers")?.split(" ").filter(Boolean) ?? [];
    const [width, height] = (link.get("size") ?? "").split("x").map(Number);
    const seeded = { family: link.get("family") ?? "", size: { width, height }, seed: link.get("seed") ?? "0" };
    try {
      const text = packed && (await unpack(packed, "deflate", 2 * this.offer.most_cells).text());
      await this.ask({ puzzle, board: text ? { rows: text.split("\n") } : { seeded }, solvers });
    } catch {
      tell("The board in this link cannot be read. The link may have been cut short.");
    }
  }

  save() {
    const { width, height, rows } = this.player.board;
    const href = URL.createObjectURL(new Blob([`${width} ${height}\n${rows.join("\n")}\n`], { type: "text/plain" }));
    make("a", { href, download: `${this.offer.name}.in` }).click();
    URL.revokeObjectURL(href);
  }
}

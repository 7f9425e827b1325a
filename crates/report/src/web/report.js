// What the report does with scripts: sorting, reading points and following links.

import { addChooser, addFilters, all } from "./choosing.js";

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} header
 */
function sortBy(table, header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of all("th", table)) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex]);
    if (!header.classList.contains("number")) return sign * a.textContent.localeCompare(b.textContent);
    // A cell without a number goes last in both directions.
    const [aLacks, bLacks] = [a, b].map((cell) => Number(cell.dataset.number === undefined));
    return aLacks || bLacks ? aLacks - bLacks : sign * (Number(a.dataset.number) - Number(b.dataset.number));
  });
  table.tBodies[0].append(...rows);
}

function addSorting() {
  for (const table of /** @type {HTMLTableElement[]} */ (all("table.data"))) {
    for (const header of table.rows[0].cells) {
      const button = document.createElement("button");
      button.append(...header.childNodes);
      button.addEventListener("click", () => sortBy(table, header));
      header.append(button);
    }
  }
}

/** A pointer reads the nearest point within this many pixels, so that a finger can hit one. */
const REACH = 24;
const [reading] = all("#reading");
/** Where the page and the plot were scrolled to when the reading was placed. */
let placedAt = "";
const scrolling = () => `${scrollY} ${document.querySelector(".point.read")?.closest("figure")?.scrollLeft}`;

/** @param {Element | undefined} point The point whose value to show, if any. */
function read(point) {
  for (const other of all(".point.read")) other.classList.remove("read");
  reading.textContent = point?.getAttribute("aria-label") ?? "";
  if (!point) return;
  point.classList.add("read");
  placedAt = scrolling();
  const { left, top } = point.getBoundingClientRect();
  reading.style.left = "0";
  const room = document.documentElement.clientWidth - reading.offsetWidth - 4;
  reading.style.left = `${Math.max(4, Math.min(left, room))}px`;
  reading.style.top = `${Math.max(4, top - reading.offsetHeight - 6)}px`;
}

/** @param {HTMLElement} plot */
function addReading(plot) {
  for (const point of all(".point", plot)) {
    // The title is the browser's own way to show a value, and would show it a second time.
    point.setAttribute("aria-label", point.textContent);
    point.replaceChildren();
  }
  const shown = () => all(".point", plot).filter((point) => point.parentElement?.style.display !== "none");
  /** @param {PointerEvent} event */
  const readNearest = ({ clientX, clientY }) => {
    const near = shown().map((point) => {
      const { x, y, width, height } = point.getBoundingClientRect();
      return { point, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
    });
    read(near.filter(({ distance }) => distance < REACH).sort((a, b) => a.distance - b.distance)[0]?.point);
  };
  plot.addEventListener("pointermove", readNearest);
  plot.addEventListener("pointerup", readNearest);
  plot.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && read(undefined));
  plot.addEventListener("blur", () => read(undefined));
  plot.tabIndex = 0;
  plot.setAttribute("aria-description", "The left and right arrows read its points.");
  plot.addEventListener("keydown", (event) => {
    if (event.key === "Escape") read(undefined);
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    const points = shown();
    const now = points.findIndex((point) => point.classList.contains("read"));
    const next = points.at(event.key === "ArrowRight" ? (now + 1) % points.length : Math.max(now, 0) - 1);
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
    read(next);
  });
}

/** Not every browser unfolds the section that a link leads to, and none shows its name, which lies above it. */
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details");
  fold?.setAttribute("open", "");
  (fold ?? target)?.scrollIntoView();
}

addSorting();
all("#rows").forEach(addFilters);
all("#chooser").forEach(addChooser);
all(".plot").forEach(addReading);
addEventListener("scroll", () => scrolling() !== placedAt && read(undefined), { capture: true });
// A link to the section that is already named in the address changes no hash.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href^='#']") && setTimeout(unfoldTarget));
addEventListener("load", () => performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "navigate") && unfoldTarget());
addEventListener("hashchange", unfoldTarget);
document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");

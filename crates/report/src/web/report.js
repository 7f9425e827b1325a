// What the report does with scripts: sorting, filtering, hiding solvers and reading points.

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The different values that some elements have for a data attribute.
 * @param {HTMLElement[]} elements
 * @param {string} tag
 * @returns {string[]}
 */
function valuesOf(elements, tag) {
  return [...new Set(elements.flatMap((element) => element.dataset[tag] ?? []))].sort();
}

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

/** @param {HTMLElement} section The section with the table of every row. */
function addFilters(section) {
  const rows = all("tbody tr", section);
  const filters = document.createElement("p");
  filters.className = "filters";
  const selects = ["puzzle", "family", "solver"].map((tag) => {
    const [label, select] = [document.createElement("label"), document.createElement("select")];
    select.name = tag;
    select.append(new Option("all", ""), ...valuesOf(rows, tag).map((value) => new Option(value, value)));
    label.append(tag, select);
    filters.append(label);
    return select;
  });
  filters.addEventListener("change", () => {
    for (const row of rows) row.hidden = selects.some(({ name, value }) => value && row.dataset[name] !== value);
  });
  section.prepend(filters);
}

/** @param {HTMLElement} chooser */
function addChooser(chooser) {
  const parts = all("[data-solver]");
  const solvers = valuesOf(parts, "solver");
  for (const solver of solvers) {
    const [label, box] = [document.createElement("label"), document.createElement("input")];
    Object.assign(box, { type: "checkbox", checked: true });
    box.addEventListener("change", () => {
      for (const part of parts) {
        if (part.dataset.solver === solver) part.style.display = box.checked ? "" : "none";
      }
    });
    label.append(box, ` ${solver}`);
    chooser.lastElementChild?.append(label);
  }
  chooser.hidden = solvers.length < 2;
  chooser.addEventListener("keydown", ({ key }) => key === "Escape" && chooser.removeAttribute("open"));
}

/** A pointer reads the nearest point within this many pixels, so that a finger can hit one. */
const REACH = 24;
const [reading] = all("#reading");

/** @param {Element | undefined} point The point whose value to show, if any. */
function read(point) {
  for (const other of all(".point.read")) other.classList.remove("read");
  reading.textContent = point?.getAttribute("aria-label") ?? "";
  if (!point) return;
  point.classList.add("read");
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
    read(points.at(event.key === "ArrowRight" ? (now + 1) % points.length : Math.max(now, 0) - 1));
  });
}

/** Not every browser unfolds the section that a link leads to. */
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
}

addSorting();
all("#rows").forEach(addFilters);
all("#chooser").forEach(addChooser);
all(".plot").forEach(addReading);
addEventListener("wheel", () => read(undefined), { passive: true });
addEventListener("touchmove", () => read(undefined), { passive: true });
addEventListener("hashchange", unfoldTarget);
unfoldTarget();

// Choosing which solvers and rows the report shows. A choice lasts as long as the browser's tab.

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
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
 * What was last chosen. A browser would put it back in the controls alone, and not in what they show.
 * @param {string} name
 * @returns {string[]}
 */
function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${location.pathname} ${name}`) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * @param {string} name
 * @param {string[]} values
 */
function remember(name, values) {
  try {
    sessionStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(values));
  } catch {
    // A browser that stores nothing begins with everything shown.
  }
}

/** @param {HTMLElement} section The section with the table of every row. */
export function addFilters(section) {
  const rows = all("tbody tr", section);
  const filters = document.createElement("p");
  filters.className = "filters";
  const selects = ["puzzle", "family", "solver"].map((tag, index) => {
    const [label, select] = [document.createElement("label"), document.createElement("select")];
    Object.assign(select, { name: tag, autocomplete: "off" });
    const option = (/** @type {string} */ value) => new Option(value, value, false, value === recall("filters")[index]);
    select.append(new Option("all", ""), ...valuesOf(rows, tag).map(option));
    label.append(tag, select);
    filters.append(label);
    return select;
  });
  const apply = () => {
    for (const row of rows) row.hidden = selects.some(({ name, value }) => value && row.dataset[name] !== value);
    remember("filters", selects.map(({ value }) => value));
  };
  filters.addEventListener("change", apply);
  section.prepend(filters);
  apply();
}

/**
 * Makes a map of the fastest solver say who that is among those that are shown.
 * @param {HTMLElement} map
 * @param {string[]} hidden
 */
function redrawMap(map, hidden) {
  /** @type {{ name: string, colour: number[] }[]} */
  const solvers = JSON.parse(map.dataset.solvers ?? "[]");
  for (const cell of all(".lead", map)) {
    // For each solver that finished, the fastest first: its index, and its lead over each later one.
    const ranks = (cell.dataset.leads ?? "").split(";").filter(Boolean).map((rank, place) => {
      const [index, ...leads] = rank.split(",");
      return { ...solvers[Number(index)], place, leads };
    });
    const [first, ...others] = ranks.filter(({ name }) => !hidden.includes(name));
    const rivals = others.map(({ name, place }) => ({ name, lead: first.leads[place - first.place - 1] }));
    const close = rivals.find(({ lead }) => Number.isNaN(parseFloat(lead)));
    const remark = close ? `${close.lead} ${close.name}` : (rivals[0]?.lead ?? (first ? "only finisher" : "none finished"));
    const name = Object.assign(document.createElement("strong"), { textContent: first?.name ?? "" });
    cell.replaceChildren(name, ` ${remark}`);
    cell.removeAttribute("style");
    if (!first || close) continue;
    cell.style.setProperty("--tint", `rgb(${first.colour.join(" ")})`);
    cell.style.setProperty("--share", `${12 + 10 * Math.min(Math.log2(parseFloat(rivals[0]?.lead ?? "1")), 2.5)}%`);
  }
  map.hidden = solvers.every(({ name }) => hidden.includes(name));
}

/** @param {string[]} hidden The solvers to leave out. A plot or a table that has no other goes too. */
function hideSolvers(hidden) {
  for (const part of all("[data-solver]")) part.style.display = hidden.includes(part.dataset.solver ?? "") ? "none" : "";
  for (const whole of all(".plot, table.data")) {
    const parts = all("[data-solver]", whole);
    whole.hidden = parts.length > 0 && parts.every(({ style }) => style.display === "none");
  }
  for (const map of all(".map")) redrawMap(map, hidden);
}

/** @param {HTMLElement} chooser */
export function addChooser(chooser) {
  const solvers = valuesOf(all("[data-solver]"), "solver");
  const [summary, list] = all("summary, div", chooser);
  /** @param {(solver: string, wasShown: boolean) => boolean} isShown */
  const choose = (isShown) => {
    boxes.forEach((box, index) => (box.checked = isShown(solvers[index], box.checked)));
    const hidden = solvers.filter((_, index) => !boxes[index].checked);
    summary.textContent = hidden.length > 0 ? `Showing ${solvers.length - hidden.length} of ${solvers.length} solvers` : "Choose solvers";
    hideSolvers(hidden);
    remember("hidden", hidden);
  };
  const button = (/** @type {string} */ textContent, /** @type {string} */ ariaLabel, /** @type {() => void} */ onclick) =>
    Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick });
  list.firstElementChild?.prepend(button("All", "All", () => choose(() => true)), " ");
  const boxes = solvers.map((solver) => {
    const [line, label, box] = [document.createElement("span"), document.createElement("label"), document.createElement("input")];
    Object.assign(box, { type: "checkbox", autocomplete: "off", checked: true, onchange: () => choose((_, wasShown) => wasShown) });
    label.append(box, ` ${solver}`);
    line.append(label, button("only", `Only ${solver}`, () => choose((other) => other === solver)));
    list.append(line);
    return box;
  });
  const before = recall("hidden");
  if (before.length > 0) choose((solver) => !before.includes(solver));
  chooser.hidden = solvers.length < 2;
  chooser.addEventListener("keydown", ({ key }) => key === "Escape" && chooser.removeAttribute("open"));
}

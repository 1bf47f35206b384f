// Searching, filtering and sorting the report's list of rules.

const body = document.querySelector("#rules tbody"), rows = body ? [...body.rows] : [];
const form = document.getElementById("filter"), {words, only} = form.elements;
const normalised = text => text.toLowerCase().replace(/["'“”‘’]/g, "").replaceAll("≤", "<=")
  .replaceAll("−", "-").replace(/(?<=\d),(?=\d{3})/g, "")
  .replace(/\s+/g, " ").replace(/ ?([<>={},]) ?/g, "$1").trim();
let texts;

function filter() {
  const query = normalised(words.value), by = [];
  if (query) by.push(`the search “${words.value.trim()}”`);
  if (only.value) by.push(`“${only.selectedOptions[0].text}”`);
  if (query) texts ??= rows.map(row => normalised(row.cells[1].textContent));
  rows.forEach((row, k) => row.hidden = (query !== "" && !texts[k].includes(query))
    || (only.value !== "" && row.dataset.class !== only.value));
  const [shown, all] = [rows.filter(row => !row.hidden), rows]
    .map(some => some.length.toLocaleString("en-US"));
  for (const notice of document.querySelectorAll(".filtered")) {
    notice.hidden = !by.length;
    notice.textContent = `The list of rules is filtered by ${by.join(" and ")}, and shows `
      + `${shown} of ${all}. The hidden rules still count.`;
  }
}

form.onsubmit = () => false;
form.oninput = filter;
addEventListener("pageshow", filter);  // a browser may refill the controls after Back

const heads = document.querySelectorAll("#rules th.n");

function sortBy(head) {
  const sign = head.getAttribute("aria-sort") === "descending" ? 1 : -1;
  for (const other of heads) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const value = row =>
    parseFloat(row.cells[head.cellIndex].textContent.replace("−", "-").replace(/[,×]/g, "")) || 0;
  const keyed = rows.map(row => [sign * value(row), row]).sort((a, b) => a[0] - b[0]);
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

heads[0]?.setAttribute("aria-sort", "ascending");
for (const head of heads) {
  head.tabIndex = 0;
  head.onclick = () => sortBy(head);
  head.onkeydown = event => { if (event.key === "Enter") sortBy(head); };
}

const filters = document.getElementById("filters");

function applyFilters() {
  const form = new FormData(filters);
  const statuses = form.getAll("status");
  const kind = form.get("kind");
  const text = form.get("text").toLowerCase();
  for (const unit of document.querySelectorAll(".unit")) {
    unit.hidden = (statuses.length > 0 && !statuses.includes(unit.dataset.status))
      || (kind !== "" && kind !== unit.dataset.kind)
      || !unit.textContent.toLowerCase().includes(text);
  }
}
filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", event => event.preventDefault());

for (const figure of document.querySelectorAll(".slider")) {
  figure.addEventListener("input", event => figure.style.setProperty("--split", event.target.value + "%"));
}

for (const node of document.querySelectorAll(".node")) {
  node.addEventListener("mouseenter", () => {
    for (const edge of document.querySelectorAll(".edge")) {
      edge.classList.toggle("lit", edge.dataset.from === node.dataset.id || edge.dataset.to === node.dataset.id);
    }
  });
}

function openLinkedUnit() {
  const unit = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (unit) {
    unit.hidden = false;
    unit.open = true;
    unit.scrollIntoView();
  }
}
addEventListener("hashchange", openLinkedUnit);
openLinkedUnit();

const main = document.querySelector("main");
const settings = JSON.parse(main.dataset.settings);
const opinions = [...main.querySelectorAll("template")];
const [picker, slider, value, counts, panel] =
  ["opinion", "threshold", "value", "counts", "panel"].map((id) => document.getElementById(id));
const article = add(main, "article");
let marks = [], links = [], chosen = -1;

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function open() {
  const opinion = opinions[picker.selectedIndex];
  article.replaceChildren(opinion.content.cloneNode(true));
  marks = [...article.querySelectorAll("mark")];
  links = JSON.parse(opinion.dataset.links)
    .map(([a, b, score, opposite, features]) => ({ a, b, score, opposite, features }));
  picker.hidden = !opinion.dataset.title;
  main.scrollTop = 0;
  chosen = -1;
  draw();
}

function draw() {
  const threshold = Number(slider.value);
  const relationOf = (link) => (link.score >= threshold ? "similar" : link.opposite ? "opposite" : "");
  const shown = links.filter(relationOf);
  const similar = shown.filter((link) => link.score >= threshold).length;
  const own = shown.filter((link) => link.a === chosen || link.b === chosen).sort((x, y) => y.score - x.score);
  const partner = (link) => link.a + link.b - chosen;
  const classes = marks.map(() => "");
  for (const link of shown) classes[link.a] = classes[link.b] = "paired";
  for (const link of own) classes[partner(link)] = relationOf(link);
  marks.forEach((mark, n) => { mark.className = n === chosen ? "chosen" : classes[n]; });
  value.textContent = threshold.toFixed(2);
  counts.textContent = `${marks.length} verbs, ${similar} similar and ${shown.length - similar} opposite pairs`;
  panel.replaceChildren();
  if (chosen < 0) return add(panel, "p", "Choose a verb to see its matches. Shaded verbs have some.", "hint");
  add(panel, "h2", marks[chosen].textContent);
  if (!own.length) add(panel, "p", "No match nearby at this threshold.", "hint");
  for (const link of own) drawMatch(link, relationOf(link), marks[partner(link)]);
}

function drawMatch(link, relation, mark) {
  const box = add(panel, "div", "", `match ${relation}`);
  add(box, "button", mark.textContent).onclick = () => mark.scrollIntoView({ block: "center" });
  add(box, "span", `${relation} · ${link.score.toFixed(2)}`, "verdict");
  add(box, "p", `…${beside(mark, "previousSibling")}${mark.textContent}${beside(mark, "nextSibling")}…`, "context");
  const details = add(box, "details");
  add(details, "summary", "Features");
  const table = add(details, "table");
  settings.features.forEach((name, n) => {
    const row = add(table, "tr");
    add(row, "td", name);
    add(row, "td", link.features[n].toFixed(2));
  });
}

function beside(mark, direction, length = 50) {
  const isAfter = direction === "nextSibling";
  let text = "";
  for (let node = mark[direction]; node && text.length < length; node = node[direction]) {
    text = isAfter ? text + node.textContent : node.textContent + text;
  }
  if (text.length <= length) return text;
  return isAfter ? text.slice(0, length).replace(/\s\S*$/, "") : text.slice(-length).replace(/^\S*\s/, "");
}

function choose(event) {
  if (!marks.includes(event.target)) return;
  chosen = marks.indexOf(event.target);
  draw();
}

for (const opinion of opinions) add(picker, "option", opinion.dataset.title);
slider.min = settings.lowest;
slider.value = settings.threshold;
slider.oninput = draw;
picker.onchange = open;
article.onclick = choose;
article.onkeydown = (event) => { if (event.key === "Enter") choose(event); };
if (opinions.length) open();

// Plotting points by pointer or keyboard. The text box holds the answer, and the graph paper mirrors it.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

class Axis {
  constructor(scale, start, length) {
    [this.low, this.high, this.step] = scale.split(" ").map(Number);
    Object.assign(this, { start, length });
  }

  snap(value) {
    const stepped = this.low + Math.round((value - this.low) / this.step) * this.step;
    return Number(Math.min(Math.max(stepped, this.low), this.high).toFixed(6));
  }

  place(value) {
    return this.start + ((value - this.low) / (this.high - this.low)) * this.length;
  }

  valueAt(place) {
    return this.snap(this.low + ((place - this.start) / this.length) * (this.high - this.low));
  }
}

function pointsIn(text) {
  const pairs = text.replaceAll("−", "-").matchAll(/(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)/g);
  return [...pairs].map((pair) => [Number(pair[1]), Number(pair[2])]).filter((point) => point.every(Number.isFinite));
}

function sheetOn(figure, box, status) {
  const svg = figure.querySelector("svg");
  const paper = svg.querySelector(".paper");
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(paper.getAttribute(name)));
  const axes = [new Axis(paper.dataset.across, x, width), new Axis(paper.dataset.up, y + height, -height)];
  const layer = svg.appendChild(document.createElementNS(SVG, "g"));
  let cursor = axes.map((axis) => axis.low);

  const circle = (point, radius, name) => {
    const shape = document.createElementNS(SVG, "circle");
    const attributes = { cx: axes[0].place(point[0]), cy: axes[1].place(point[1]), r: radius, class: name };
    for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
    return shape;
  };
  const draw = () => layer.replaceChildren(...pointsIn(box.value).map((point) => circle(point, 4, "point")), circle(cursor, 8, "target"));
  const toggle = () => {
    if (box.readOnly) return;
    const points = pointsIn(box.value);
    const others = points.filter((point) => String(point) !== String(cursor));
    const adding = others.length === points.length;
    box.value = (adding ? [...points, cursor] : others).map((point) => `(${point.join(", ")})`).join(" ");
    status.textContent = `${adding ? "Added" : "Removed"} (${cursor.join(", ")})`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };

  figure.addEventListener("click", (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    cursor = [axes[0].valueAt(at.x), axes[1].valueAt(at.y)];
    toggle();
  });
  figure.addEventListener("keydown", (event) => {
    const move = ARROWS[event.key];
    if (move) {
      cursor = axes.map((axis, index) => axis.snap(cursor[index] + move[index] * axis.step));
      status.textContent = `At (${cursor.join(", ")})`;
      draw();
    } else if (event.key === " " || event.key === "Enter") toggle();
    else return;
    event.preventDefault();
  });
  box.addEventListener("input", draw);
  draw();
}

export function plotOn(field, form) {
  const figures = [...field.querySelectorAll("figure")];
  for (const figure of figures) sheetOn(figure, field.querySelector("[data-part]"), field.querySelector(".cursor"));
  const showChosen = () => figures.forEach((figure) => (figure.hidden = figure.dataset.option !== form.elements[field.dataset.axes].value));
  form.addEventListener("change", showChosen);
  showChosen();
}

#import "../common.typ": runs
#let answer(part, label) = {
  block(below: 6pt, label)
  let tick = box(width: 3.2mm, height: 3.2mm, stroke: 0.6pt, baseline: 10%)
  grid(columns: (6mm, 5mm, 1fr), row-gutter: 6pt, ..part.options.map(((name, words)) => (tick, name, runs(words))).join())
}

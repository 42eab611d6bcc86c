#import "../common.typ": runs
#let answer(part, label) = {
  block(below: 6pt, label)
  // The box hangs below the line, without making the line any taller.
  let tick = box(width: 3.2mm, height: 7.2pt, outset: (bottom: 3.2mm - 7.2pt), stroke: 0.6pt)
  set par(spacing: 7.85pt, hanging-indent: 11mm)
  for (name, words) in part.options { par(tick + h(2.8mm) + box(width: 5mm, name) + runs(words)) }
  v(1.85pt)
}

#import "../ruling.typ": rule
#let answer(part, label) = {
  if part.label == () { v(4.5mm) } else { label }
  set block(above: 7.5mm, below: 2mm)
  rule * part.lines
}

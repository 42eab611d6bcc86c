#let answer(part, label) = {
  label
  block(width: 100%, height: 70mm, stroke: 0.4pt + gray)
}

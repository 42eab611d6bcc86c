#import "../ruling.typ": graph-paper
#let answer(part, label) = {
  [Label and scale the axes yourself.]
  align(center, graph-paper)
}

#let rule = line(length: 100%, stroke: (thickness: 0.4pt, dash: "dotted"))
#let graph-paper = curve(stroke: 0.3pt + luma(140), ..range(29).map(step => step * 4mm).map(at => (
  curve.move((at, 0mm)), curve.line((at, 112mm)), curve.move((0mm, at)), curve.line((112mm, at)),
)).join())

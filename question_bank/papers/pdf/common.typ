// What the paper, the mark scheme and the table of answers share.

#let data = json(bytes(sys.inputs.data))

#let full-size(source) = eval("display(" + source + ")", mode: "math")

#let runs(pieces) = for piece in pieces {
  if type(piece) == str { piece } else { eval(piece.first(), mode: "math") }
}

#let style(body, size: 11pt) = {
  set document(title: data.cover.title)
  set page(paper: if data.cover.page_size == "letter" { "us-letter" } else { "a4" }, margin: (x: 18mm, top: 18mm, bottom: 20mm))
  set text(font: "Libertinus Serif", size: size, lang: "en")
  set table(stroke: 0.5pt, inset: (x: 6pt, y: 4.5pt))
  body
}

#let plot(item) = {
  let pixel = 76mm / item.size.first()
  block(width: 76mm, height: item.size.last() * pixel, {
    place(image(bytes(item.svg), format: "svg", width: 76mm))
    for label in item.labels {
      // A wide box is centred on the label's anchor, or starts or ends there.
      let (side, share) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(label.anchor)
      let words = box(width: 76mm, height: 4mm, align(side + bottom, text(size: label.font-size * pixel * 1.25, label.text)))
      let turned = if label.turned { rotate(-90deg, origin: center + bottom, words) } else { words }
      place(top + left, dx: label.x * pixel - share * 76mm, dy: label.y * pixel - 4mm, turned)
    }
  })
}

#let exhibit(item) = {
  if item.kind == "text" { par(runs(item.text)) }
  if item.kind == "plot" { align(center, plot(item)) }
  if item.kind == "table" {
    if item.caption != () { block(sticky: true, text(size: 0.9em, runs(item.caption))) }
    align(center, table(columns: item.rows.first().len(), align: center, ..item.rows.map(row => row.map(runs)).join()))
  }
}

// Each variant fills whole sheets, so that double-sided printing never puts two on one.
#let variant-pages(label, body) = {
  set page(footer: text(size: 9pt)[#label #h(1fr) Page #context counter(page).display()])
  counter(page).update(1)
  body
  pagebreak(weak: true, to: "odd")
}

// What the paper, the mark scheme and the table of answers share.

#let data = json(bytes(sys.inputs.data))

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

#let exhibit(item, width: 76mm) = {
  if item.kind == "text" { par(runs(item.text)) }
  if item.kind == "plot" { align(center, image(bytes(item.svg), format: "svg", width: width)) }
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
  context if calc.odd(here().page()) {
    pagebreak()
    align(center + horizon, text(fill: luma(90))[This page is blank.])
  }
}

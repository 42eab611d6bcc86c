// What the paper, the mark scheme and the table of answers share.
// Typst lays out each cell of a grid two or three times, with all that it holds. So where a `stack` or `place` will do,
// these templates use that.

#let full-size(source) = eval("display(" + source + ")", mode: "math")

// A fraction or a root cannot break across lines, so one that is too wide is written along the line, with brackets.
#let along-the-line = (frac: (top, bottom) => $\(top\) med slash med \(bottom\)$, sqrt: inside => $√ \(inside\)$)

#let digit = regex("[0-9]")

// A worked line, which breaks at its equals signs if it is wider than `room`.
// Measuring is slow, so a line with few digits is taken to fit.
#let worked(source, room) = if source.matches(digit).len() < 30 { full-size(source) } else { context {
  let whole = full-size(source)
  if measure(whole).width <= room { whole } else {
    set par(leading: 8pt)
    set text(top-edge: "bounds", bottom-edge: "bounds")
    let steps = if source.contains("\nquad\n") { source.split("\nquad\n") } else {
      source.split("\n\\=").enumerate().map(((place, side)) => if place == 0 { side } else { "\"\" \\= " + side })
    }
    for step in steps {
      if measure(full-size(step)).width <= room { box(full-size(step)) } else { eval(step, mode: "math", scope: along-the-line) }
      [ ]
    }
  }
} }

// The commonest formulas are one letter, which looks the same as text and is far quicker to set.
#let italics = (a: "𝑎", b: "𝑏", k: "𝑘", n: "𝑛", p: "𝑝", r: "𝑟", t: "𝑡", x: "𝑥", y: "𝑦")
#let maths(source) = if source in italics {
  text(font: "New Computer Modern Math", weight: 450, italics.at(source))
} else { eval(source, mode: "math") }

#let runs(pieces) = for piece in pieces {
  if type(piece) == str { piece } else { maths(piece.first()) }
}

// A long heading wraps, to the width that folding.py allows for.
#let heading-cell(pieces) = {
  let letters = pieces.filter(piece => type(piece) == str).map(piece => piece.clusters().len()).sum(default: 0)
  if letters > 18 { block(width: 8.6em, runs(pieces)) } else { runs(pieces) }
}

#let style(cover, has-long-words, body, size: 11pt) = {
  set document(title: cover.title)
  set page(paper: if cover.page_size == "letter" { "us-letter" } else { "a4" }, margin: (x: 18mm, top: 18mm, bottom: 20mm))
  set text(font: "Libertinus Serif", size: size, lang: "en")
  set table(stroke: 0.5pt, inset: (x: 6pt, y: 4.5pt))
  if has-long-words {
    // A word that is longer than a line has to break somewhere.
    show regex("\\p{L}{28,}|[^\\s\u{200b}]{40,}"): word => word.text.clusters().chunks(8).map(array.join).join("\u{200b}")
    body
  } else { body }
}

#let plot(item) = {
  let pixel = 76mm / item.size.first()
  let height = (item.size.last() - item.foot) * pixel
  let (across, up) = item.titles.map(title => align(center, par(leading: 0.4em, text(size: 9pt, title))))
  let picture = block(width: 76mm, height: height, {
    place(top + left, image(bytes(item.svg), format: "svg", width: 76mm, height: item.size.last() * pixel))
    for label in item.labels {
      // It is set against the foot of the picture, at one side or in the middle, and then moved to its place.
      let (side, share) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(label.anchor)
      let words = text(size: label.size * pixel * 1.25, label.text)
      place(bottom + side, dx: label.x * pixel - share * 76mm, dy: label.y * pixel - height, words)
    }
  })
  let whole = stack(
    dir: ltr,
    spacing: item.overhang * pixel + 2.5mm,
    rotate(-90deg, reflow: true, block(width: 49mm, up)),
    stack(spacing: 2mm, picture, block(width: 76mm, inset: (left: 8mm), across)),
  )
  block(breakable: false, if item.zoom == 1 { whole } else { scale(item.zoom * 100%, reflow: true, whole) })
}

// Figures along a line, each after its gap in ems.
#let spaced(figures) = for (gap, figure) in figures { h(gap * 1em); figure }

#let rules(edges, levels) = {
  let (width, height) = (edges.last() * 1em, levels.last() * 1em)
  place(top + left, curve(
    stroke: (thickness: 0.5pt, cap: "square"),
    ..for x in edges { (curve.move((x * 1em, 0em)), curve.line((0em, height), relative: true)) },
    ..for y in levels { (curve.move((0em, y * 1em)), curve.line((width, 0em), relative: true)) },
  ))
}

#let table-text(item) = if "figures" in item { place(bottom + left, dy: item.y * 1em, spaced(item.figures)) } else {
  place(bottom + center, dx: item.x * 1em, dy: item.y * 1em, item.lines.map(runs).join(linebreak()))
}

// A table that lining.py has laid out.
#let lined(item) = align(center, block(width: item.edges.last() * 1em, height: item.levels.last() * 1em, breakable: false, {
  rules(item.edges, item.levels)
  item.texts.map(table-text).join()
}))

#let whole-table(item) = {
  // A band of a folded table stays whole, so that no x is parted from its y.
  let columns = item.rows.first().len()
  let cells(rows) = rows.map(row => ((if item.headed { heading-cell } else { runs })(row.first()), ..row.slice(1).map(runs))).join()
  if item.band == item.rows.len() {
    align(center, table(columns: columns, align: center, ..cells(item.rows)))
  } else {
    v(5pt)
    for band in item.rows.chunks(item.band) {
      block(breakable: false, spacing: 5pt, table(columns: (auto, ..(1fr,) * (columns - 1)), align: center, ..cells(band)))
    }
    v(5pt)
  }
}

#let exhibit(item) = {
  if item.kind == "text" { par(runs(item.text)) }
  if item.kind == "plot" { align(center, plot(item)) }
  if item.kind == "picture" { align(center, image(bytes(item.svg), format: "svg", width: item.width * 1mm)) }
  if item.kind == "table" {
    if item.caption != () { block(sticky: true, text(size: 0.9em, runs(item.caption))) }
    if "lined" in item { lined(item.lined) } else { whole-table(item) }
  }
}

// If the footer held a variant's code itself, no two variants would have the same styles, and Typst could reuse nothing.
#let footer-label = state("footer-label")

// Which piece of a variant this is: the questions before it, its first page, and whether it is the last.
#let piece-of(variant) = variant.at("piece", default: (before: 0, page: 1, ends: true))

// Each variant fills whole sheets, so that double-sided printing never puts two on one.
#let variant-pages(label, piece, body) = {
  set page(footer: context text(size: 9pt)[#footer-label.get() #h(1fr) Page #counter(page).display()])
  footer-label.update(label)
  counter(page).update(piece.page)
  body
  if piece.ends { pagebreak(weak: true, to: if calc.odd(piece.page) { "odd" } else { "even" }) }
}

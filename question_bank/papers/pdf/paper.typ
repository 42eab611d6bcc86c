#import "common.typ": *
#import "data.typ": data, has-long-words
#show: style.with(data.cover, has-long-words)

// The margins of a question hold its numbers and letters, and its marks.
#let margins = (left: 8mm, right: 11mm)
#let in-left-margin(body) = place(left, dx: -margins.left, body)
#let in-right-margin(body) = place(right, dx: margins.right, body)

#let heading-of(variant) = {
  let cover = data.cover
  let field(label, value) = grid.cell(stroke: 0.6pt, inset: 5pt)[#text(size: 8.5pt, label) \ #box(height: 4.5mm)#value]
  align(center)[
    #if cover.institution != "" { block(text(size: 12pt, cover.institution)) }
    #block(text(size: 19pt, weight: "bold", cover.title))
    Time allowed: #cover.minutes minutes #h(12mm) Total: #cover.worth
  ]
  grid(columns: (1fr, 46mm, 24mm), gutter: 3mm, field("Name", variant.name), field("Number", variant.number.clusters().chunks(16).map(array.join).join("\u{200b}")), field("Variant", strong(variant.code)))
  text(size: 10pt)[
    #if data.instructions == () [Answer every question, and show your working.] else { data.instructions.join(linebreak()); linebreak() }
    #data.precision Where there are options, tick one.
    #if variant.tables != () [Statistical tables are at the end.]
  ]
  line(length: 100%)
}

#let answer(part) = {
  import "kinds/" + part.kind + ".typ": answer
  answer(part, runs(part.label))
}

// A long grid comes in parts, each with the header, which stand side by side where there is room.
#let to-fill-in(item) = {
  set text(size: 9pt) if item.compact
  set table(inset: 3pt) if item.compact
  let blank = if item.compact { box(width: 13mm, height: 3.4mm) } else { box(width: 19mm, height: 4mm) }
  let cell(words) = if words == none { blank } else { runs(words) }
  let part(rows) = table(columns: rows.first().len(), align: center + horizon, ..rows.first().map(heading-cell), ..rows.slice(1).join().map(cell))
  for parts in item.parts.chunks(item.across) {
    align(center, block(breakable: false, stack(dir: ltr, spacing: 3mm, ..parts.map(part))))
  }
}

#let section-of(section, sticky) = block(breakable: section.runs_on, sticky: sticky, width: 100%, inset: margins, {
  if section.letter != "" { in-left-margin(section.letter) }
  in-right-margin(strong[\[#section.marks\]])
  runs(section.prompt)
  section.exhibits.map(exhibit).join()
  for item in section.grids { if "lined" in item { lined(item.lined) } else { to-fill-in(item) } }
  v(section.room * 1mm)
  for part in section.parts { block(width: 100%, above: 11pt, answer(part)) }
})

#let question-of(number, question) = {
  let opening = {
    for heading in question.headings { block(below: 10pt, text(size: 13pt, weight: "bold", heading)) }
    block(width: 100%, inset: margins, {
      in-left-margin(strong[#number])
      runs(question.prompt)
      question.exhibits.map(exhibit).join()
    })
  }
  let total = align(right, text(size: 9.5pt, style: "italic")[Total for question #number: #question.worth])
  let continued = text(size: 9pt, { emph[Question #number continued]; question.repeated.map(exhibit).join() })
  for (place, sheet) in question.pages.enumerate() {
    if (sheet.full and number > 1) or place > 0 { pagebreak(weak: true) }
    block(breakable: sheet.full, below: 16pt, {
      if place == 0 { opening } else { block(width: 100%, continued) }
      let is-last = place == question.pages.len() - 1
      // The total never stands alone on a page.
      for (at, section) in sheet.sections.enumerate() { section-of(section, is-last and at == sheet.sections.len() - 1) }
      if is-last { total }
    })
  }
}

#let formula-sheet(groups) = for (place, group) in groups.enumerate() {
  block(breakable: false, above: 20pt, {
    if place == 0 { block(below: 20pt, text(size: 13pt, weight: "bold")[Formula sheet]) }
    strong(group.heading)
    grid(columns: (46mm, 1fr), row-gutter: 16pt, align: horizon, ..group.rows.map(((name, source)) => (name, full-size(source))).join())
  })
}

// A table with few columns shares the width of the page with the next.
#let statistical-tables(tables) = {
  set text(size: 8.5pt)
  let whole(item) = block(breakable: false, width: 100%, above: 14pt, {
    block(below: 6pt)[#text(size: 11pt, strong(item.title)) \ #item.caption]
    table(
      columns: (auto, ..(1fr,) * (item.rows.first().len() - 1)),
      align: right,
      inset: (x: 2pt, y: 2.3pt),
      stroke: (x, y) => (bottom: if calc.rem(y, 5) == 0 { 0.4pt }, right: if x == 0 { 0.4pt }),
      ..item.rows.first().map(strong),
      ..item.rows.slice(1).flatten(),
    )
  })
  let is-wide(item) = item.rows.first().len() > 9
  tables.filter(is-wide).map(whole).join()
  grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 14pt, ..tables.filter(item => not is-wide(item)).map(whole))
}

#for variant in data.variants {
  let piece = piece-of(variant)
  variant-pages([#data.cover.title #h(1em) Variant #strong(variant.code)], piece, {
    if piece.before == 0 { heading-of(variant) }
    for (place, question) in variant.questions.enumerate() { question-of(piece.before + place + 1, question) }
    if piece.ends {
      align(center, strong[End of questions])
      if data.formulas != () { formula-sheet(data.formulas) }
      if variant.tables != () { statistical-tables(variant.tables) }
    }
  })
}

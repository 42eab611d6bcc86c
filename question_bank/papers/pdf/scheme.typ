#import "common.typ": *
#import "data.typ": data, has-long-words
#show: style.with(data.cover, has-long-words, size: 9.5pt)

// The width of the column of answers, on A4.
#let room = 100mm

#let ruled = block.with(width: 100%, spacing: 0pt, stroke: (top: 0.3pt + luma(120)))
#let inset = (left: 8mm + 6pt, right: 11mm + 6pt, y: 4.5pt)

#let answer-of(row) = {
  if row.is_formula { v(3pt); worked(row.answer.first().first(), room); v(3pt) } else { runs(row.answer) }
  if row.notes != () { block(above: 7pt, text(size: 8.5pt, row.notes.join(linebreak()))) }
}

// A label of one line needs no column of its own, so it shares a line with the letter and the marks.
#let margins-of(letter, label, marks) = place(left, dx: -58mm, block(width: 100% + 69mm, {
  box(width: 8mm, letter) + runs(label) + h(1fr) + marks
}))

#let row-of(row) = if row.has_short_label and not row.runs_on {
  ruled(breakable: false, inset: (..inset, left: inset.left + 50mm), margins-of(row.letter, row.label, row.marks) + answer-of(row))
} else {
  let label = block(width: 50mm - 12pt, runs(row.label))
  ruled(breakable: row.runs_on, inset: inset, {
    if row.letter != "" { place(left, dx: -8mm, row.letter) }
    if row.marks != "" { place(right, dx: 11mm, row.marks) }
    // Only a grid can run over a page.
    if row.runs_on { grid(columns: (auto, 1fr), column-gutter: 12pt, label, answer-of(row)) } else {
      stack(dir: ltr, spacing: 12pt, label, block(width: 100% - 50mm, answer-of(row)))
    }
  })
}

#let question-of(number, question) = block(breakable: question.runs_on, above: 14pt, {
  block(sticky: true, strong[#number #h(1em) #question.title #h(1fr) #question.worth])
  for item in question.exhibits { block(sticky: true, width: 100%, exhibit(item)) }
  v(1.2em, weak: true)
  question.rows.map(row-of).join()
})

#let heading-of(variant) = {
  text(size: 15pt, weight: "bold")[Mark scheme: #data.cover.title]
  par[Variant #strong(variant.code) #h(1em) #variant.name #h(1fr) Seed #data.cover.seed]
  par[
    Give full marks for a step that follows from the student's own earlier figures. An impossible value, and rounding too far, each lose marks only the first time in a question.
    Give the working marks when the results that rest on them are right. Accept any honest rounding of an answer.
    A figure with a colon is a likely slip.
  ]
}

#for variant in data.variants {
  let piece = piece-of(variant)
  variant-pages([Mark scheme, not for students #h(1em) Variant #strong(variant.code)], piece, {
    if piece.before == 0 { heading-of(variant) }
    for (place, question) in variant.questions.enumerate() { question-of(piece.before + place + 1, question) }
  })
}

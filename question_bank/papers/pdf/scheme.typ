#import "common.typ": *
#show: style.with(size: 9.5pt)

// The width of the column of answers, on A4.
#let room = 100mm

// Only a row with a very long list or very long names is let run over a page.
#let is-long(row) = (..row.answer, ..row.notes).flatten().join().len() > 1200

#let row-of(row) = {
  let label = block(width: 50mm - 12pt, runs(row.label))
  let answer = {
    if row.answer.map(type) == (array,) { pad(y: 3pt, worked(row.answer.first().first(), room)) } else { runs(row.answer) }
    if row.notes != () { block(above: 7pt, text(size: 8.5pt, row.notes.join(linebreak()))) }
  }
  let inset = (left: 8mm + 6pt, right: 11mm + 6pt, y: 4.5pt)
  block(breakable: is-long(row), width: 100%, spacing: 0pt, inset: inset, stroke: (top: 0.3pt + luma(120)), {
    if row.letter != "" { place(left, dx: -8mm, row.letter) }
    if row.marks != "" { place(right, dx: 11mm, row.marks) }
    // Only a grid can run over a page.
    if is-long(row) { grid(columns: (auto, 1fr), column-gutter: 12pt, label, answer) } else {
      stack(dir: ltr, spacing: 12pt, label, block(width: 100% - 50mm, answer))
    }
  })
}

#let question-of(number, question) = block(breakable: question.marks > 5 or question.rows.any(is-long), above: 14pt, {
  block(sticky: true, strong[#number #h(1em) #question.title #h(1fr) #question.worth])
  for item in question.exhibits.filter(item => item.rows.len() <= 6) { block(sticky: true, width: 100%, exhibit(item)) }
  v(1.2em, weak: true)
  question.rows.map(row-of).join()
})

#for variant in data.variants {
  variant-pages([Mark scheme, not for students #h(1em) Variant #strong(variant.code)], {
    text(size: 15pt, weight: "bold")[Mark scheme: #data.cover.title]
    par[Variant #strong(variant.code) #h(1em) #variant.name #h(1fr) Seed #data.cover.seed]
    par[
      Give full marks for a step that follows from the student's own earlier figures. An impossible value, and rounding too far, each lose marks only the first time in a question.
      Give the working marks when the results that rest on them are right. Accept any honest rounding of an answer.
      A figure with a colon is a likely slip.
    ]
    for (place, question) in variant.questions.enumerate() { question-of(place + 1, question) }
  })
}

#import "common.typ": *
#import "data.typ": data, has-long-words
#show: style.with(data.cover, has-long-words, size: 8pt)

// A table that runs on has pages 1, 1b, 1c and so on.
#let page-number = context {
  let own = counter(page).get().first()
  [#data.page#if own > 1 { numbering("a", own) }]
}
#set page(flipped: true, margin: 12mm, footer: [Final answers, not for students #h(1fr) Page #page-number])

#let title = block(sticky: true, {
  text(size: 12pt, weight: "bold")[Final answers: #data.cover.title]
  [#h(1em) Numbers in the order asked, then the letters of any options.]
})

#let answers(numbers, columns) = table(
  columns: columns,
  inset: 3pt,
  fill: (x, y) => if calc.odd(y) { luma(238) },
  table.header(..("Variant", ..numbers.map(number => "Q" + str(number))).map(strong)),
  ..data.rows.map(row => (0, ..numbers).map(at => table.cell(breakable: false, row.at(at)))).join(),
)

// The table is scaled to fill one page. If that would make it too small to read, it is cut up and runs on.
#context {
  let (long, short) = (calc.max(page.width, page.height), calc.min(page.width, page.height))
  let numbers = range(1, data.questions + 1)
  let sheet = title + answers(numbers, data.questions + 1)
  let size = measure(sheet)
  let factor = calc.min(1.3, (long - 24mm) / size.width, (short - 24mm) / size.height * 0.99)
  if factor >= 0.8 {
    place(scale(factor * 100%, origin: top + left, block(width: size.width, height: size.height, sheet)))
  } else {
    title
    let tables = calc.ceil(data.questions / 12)
    let longest = calc.max(..data.rows.map(row => row.slice(1)).join().join(" ").split(" ").map(str.len))
    let across = calc.min(calc.ceil(data.questions / tables), calc.max(1, calc.floor(150 / (longest + 2))))
    for some in numbers.chunks(across) { answers(some, (45mm, ..(1fr,) * some.len())) }
  }
}

#import "common.typ": *
#show: style.with(size: 8pt)
#set page(flipped: true, margin: 12mm, footer: [Final answers, not for students #h(1fr) Page #data.page])

// The table is shrunk to fit one page.
#layout(room => {
  let sheet = {
    text(size: 12pt, weight: "bold")[Final answers: #data.cover.title]
    [#h(1em) Numbers in the order asked, then the letters of any options.]
    table(
      columns: data.questions + 1,
      inset: 3pt,
      fill: (x, y) => if calc.odd(y) { luma(238) },
      ..("Variant", ..range(data.questions).map(place => "Q" + str(place + 1))).map(strong),
      ..data.rows.join(),
    )
  }
  let size = measure(sheet)
  let factor = calc.min(1.3, room.width / size.width, room.height / size.height * 0.99)
  place(scale(factor * 100%, origin: top + left, block(width: size.width, height: size.height, sheet)))
})

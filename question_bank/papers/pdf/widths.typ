// The width of each letter, in ems.
#import "data.typ": data
#set text(font: "Libertinus Serif", size: 1pt)
#context [#metadata(data.letters.map(letter => measure(letter).width.pt())) <widths>]

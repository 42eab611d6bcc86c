#import "../ruling.typ": rule
#let answer(part, label) = align(right)[#label #box(width: 30mm, rule) #part.unit]

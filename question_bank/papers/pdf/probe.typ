// Text on a page, to find out whether the fonts can show it.
#import "data.typ": data
#set text(font: "Libertinus Serif")
#data.texts.join(" ")

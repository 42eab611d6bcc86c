// Apart from common.typ, which Typst then evaluates once for all documents. The file starts with two slashes.
#let data = json(read("data.json", encoding: none).slice(2))
#let has-long-words = json("has-long-words.json")

// What every template shares. A template begins with `#show: house-style.with(paper: "A4")`.

#let data = json(bytes(sys.inputs.data))
#let grey = rgb("#666666")
#let hairline = 0.6pt + grey

#let margin = 42pt
#let paper-sizes = (A4: (210mm, 297mm), Letter: (8.5in, 11in))

#let house-style(paper: "A4", body) = {
  let (width, height) = paper-sizes.at(paper)
  set page(width: width, height: height, margin: margin)
  set text(font: json(bytes(sys.inputs.fonts)), fallback: false, size: 11pt)
  set text(..json(bytes(sys.inputs.locale)))
  body
}

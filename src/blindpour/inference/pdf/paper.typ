// Lays out the pages that paper.py lists. Typst takes tens of kilobytes for each cell of a grid, and a large
// competition has 70,000 boxes. So the lines are drawn as one curve, and the numbers are placed on it.

#import "page.typ": data, grey, hairline, house-style, margin, paper-sizes
#show: house-style.with(paper: data.size)

#let (width, height) = paper-sizes.at(data.size).map(side => side - 2 * margin)
#let heading-height = 62pt
#let room = height - heading-height

#let number(glass, size) = text(size, weight: "semibold", str(glass))
#let steps(length, count) = range(count + 1).map(step => length * step / count)
#let centred(x, y, body) = place(center + horizon, dx: x - 50%, dy: y - 50%, body)
#let rule(from, to) = (curve.move(from), curve.line(to))
#let ruled(xs, ys) = place(curve(
  stroke: hairline,
  ..for x in xs { rule((x, ys.first()), (x, ys.last())) },
  ..for y in ys { rule((xs.first(), y), (xs.last(), y)) },
))

// A line of text on the baseline y, made smaller if it is too long.
#let one-line(y, words, size, ..style) = {
  let shrink = width / calc.max(width, measure(text(size, ..style, words)).width + 1pt)
  place(bottom, dy: y - 100%, text(size * shrink, ..style, words))
}

// A word that is wider than its column may break anywhere.
#let column-heading(name, hint, column-width) = {
  let is-wide(word) = measure(text(8pt, word)).width > column-width
  let words = name.split().map(word => if is-wide(word) { word.clusters().join("\u{200b}") } else { word })
  let lines = text(8pt, words.join(" ")) + linebreak() + text(7.5pt, grey, hint)
  block(width: column-width, align(center, par(leading: 4pt, lines)))
}

#let labels(sheet) = {
  ruled(steps(width, sheet.columns), steps(room, sheet.rows))
  for (index, glass) in sheet.glasses.enumerate() {
    let x = (calc.rem(index, sheet.columns) + 0.5) * width / sheet.columns
    let y = (calc.quo(index, sheet.columns) + 0.5) * room / sheet.rows
    centred(x, y - 2pt, number(glass, 32pt))
    centred(x, y + 16pt, line(length: 28pt, stroke: hairline)) // tells a 6 from a 9
  }
}

#let mat(sheet) = {
  let columns = if sheet.glasses.len() <= 6 { 2 } else { 3 }
  let rows = calc.max(2, calc.ceil(sheet.glasses.len() / columns))
  let radius = calc.min(width / columns / 2 - 6pt, room / rows / 2 - 14pt, 100pt)
  for (index, glass) in sheet.glasses.enumerate() {
    let x = (calc.rem(index, columns) + 0.5) * width / columns
    let y = calc.quo(index, columns) * room / rows + radius
    centred(x, y, circle(radius: radius, stroke: hairline))
    centred(x, y + radius + 12pt, number(glass, 20pt)) // below its circle, where the glass does not hide it
  }
}

#let ballot(sheet) = {
  let glass-width = 48pt
  let box-width = calc.min(64pt, (width - glass-width) / sheet.boxes.len())
  let xs = (0pt, ..steps(box-width * sheet.boxes.len(), sheet.boxes.len()).map(x => glass-width + x))
  let has-notes = width - xs.last() > 40pt
  let headings = sheet.boxes.map(((name, hint)) => column-heading(name, hint, box-width))
  let top = 46pt + calc.max(..headings.map(heading => measure(heading).height))
  let above(x, body) = place(bottom, dx: x, dy: top - 6pt - 100%, body)
  let line-height = calc.min(84pt, (room - top) / sheet.lines.len())
  let ys = steps(line-height * sheet.lines.len(), sheet.lines.len()).map(y => top + y)

  one-line(10pt, sheet.name, 14pt)
  place(dy: 15pt, line(length: width, stroke: hairline))
  above(14pt, text(8pt, sheet.glass_heading))
  for (x, heading) in xs.slice(1).zip(headings) { above(x, heading) }
  if has-notes { above(xs.last() + 6pt, text(8pt, sheet.notes_heading)) }
  ruled(xs + if has-notes { (width,) }, ys)
  for ((glass, remark), y) in sheet.lines.zip(ys) {
    if glass != none { centred(glass-width / 2, y + line-height / 2, number(glass, 16pt)) }
    if remark != none { centred(glass-width + box-width / 2, y + line-height / 2, text(8.5pt, grey, remark)) }
  }
}

#context for sheet in data.pages {
  page({
    one-line(16pt, sheet.title, 18pt, weight: "semibold")
    one-line(36pt, sheet.subtitle, 11pt, fill: grey)
    let body = (labels: labels, mat: mat, ballot: ballot).at(sheet.layout)(sheet)
    place(dy: heading-height, block(width: width, height: room, body))
  })
}

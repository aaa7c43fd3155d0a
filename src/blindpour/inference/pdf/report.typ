// Lays out the blocks that report.py lists, in the colours of the charts.

#import "page.typ": data, house-style, margin, paper-sizes
#show: house-style

#let (dark, gold, rose, ink, muted, track) = ("#6d1840", "#f3d48d", "#e2b4c0", "#2b2024", "#746864", "#e7ded1").map(rgb)
#let (width, height) = paper-sizes.A4.map(side => side - 2 * margin)
#let strong(size, body, ..style) = text(size, weight: "semibold", ..style, body)
#let small(body) = text(9pt, muted, body)

#set document(title: data.title, date: none)
#set text(10.5pt, ink)
#set par(leading: 0.55em, spacing: 0.9em)
#set page(footer: grid(
  columns: (1fr, auto),
  gutter: 12pt,
  text(8pt, muted, data.title), text(8pt, muted, context counter(page).display()),
))
#show heading: it => block(sticky: true, above: 0pt, below: 0pt, it.body)
// A word that might be wider than its place may break after every 20 letters. More breaks cost much time.
#show regex("[!-~À-ӿ]{20}"): letters => letters + sym.zws

#let banner(it) = {
  pagebreak(weak: true)
  block(width: 100%, fill: dark, radius: 10pt, inset: 18pt, below: 12pt, sticky: true, {
    heading(level: 1, strong(if it.title.clusters().len() > 40 { 18pt } else { 26pt }, fill: gold, it.title))
    block(above: 12pt, text(12pt, rose, it.subtitle))
  })
}

#let titled(it) = {
  let (size, fill, above) = ((18pt, dark, 26pt), (13pt, dark, 20pt), (10.5pt, ink, 13pt)).at(it.level - 1)
  let words = strong(size, fill: fill, it.text)
  if it.aside != "" { words += h(8pt) + text(9pt, muted, weight: "regular", it.aside) }
  block(sticky: true, above: above, below: 9pt, heading(level: it.level + 1, bookmarked: it.level < 3, words))
}

#let card(it) = block(width: 100%, fill: gold, radius: 10pt, inset: (x: 18pt, y: 14pt), breakable: false, {
  par(strong(9pt, fill: dark, upper(it.label)))
  par(strong(17pt, it.name))
  for detail in it.details { par(detail) }
})

#let one-line(it) = if it.is_small { block(spacing: 6pt, small(it.text)) } else { par(it.text) }

#let ranking(it) = block(above: 12pt, below: 10pt, for row in it.rows {
  block(breakable: false, spacing: 0pt, inset: (y: 6pt), stroke: (bottom: 0.6pt + track), grid(
    columns: (32pt, 1fr, auto),
    column-gutter: 8pt,
    align(center, box(width: 100%, outset: (y: 3.5pt), radius: 8pt, fill: if row.is_first { gold }, strong(10.5pt, row.rank))),
    (strong(10.5pt, row.name), ..row.small_print.map(small)).join(linebreak()),
    strong(10.5pt, row.figure),
  ))
})

#let quotes(it) = block(above: 10pt, inset: (left: 10pt), for (words, author) in it.quotes {
  par(spacing: 10pt, leading: 5pt, text(10pt, words + " ") + box(small("– " + author)))
})

// Typst reads base64 only within an SVG. A file would leave people's names on the disk if the job were killed.
#let picture(png, ..size) = image(format: "svg", ..size, bytes({
  let size = "width='" + str(png.width) + "' height='" + str(png.height) + "'"
  "<svg xmlns='http://www.w3.org/2000/svg' " + size + ">"
  "<image " + size + " href='data:image/png;base64," + png.data + "'/></svg>"
}))

// Two charts a row. One that is taller than a page is made smaller.
#let charts(it) = block(above: 16pt, grid(columns: (1fr, 1fr), gutter: 12pt, ..it.pngs.map(png => {
  let fitting = calc.min((width - 12pt) / 2, (height - 2pt) * png.width / png.height)
  grid.cell(breakable: false, block(radius: 8pt, clip: true, picture(png, width: fitting)))
})))

#let layouts = (banner: banner, heading: titled, card: card, line: one-line, ranking: ranking, quotes: quotes, charts: charts)
#for it in data.blocks { layouts.at(it.layout)(it) }

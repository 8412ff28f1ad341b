// Sets the headings, paragraphs, figures and tables that the workflow made.

// A long name has no spaces to break at, so allow a break after its punctuation.
#let breakable(name) = name.replace(regex("[/_:@]"), found => found.text + "\u{200b}")

#let show-table(item) = {
  set par(justify: false)
  show figure: set block(breakable: item.rows.len() > 20)
  show figure.caption: set block(sticky: true)
  set figure.caption(position: top)
  let cells(row) = row
    .enumerate()
    .map(((x, cell)) => if x < item.text_columns { breakable(cell) } else {
      cell.replace(" ", "\u{a0}")
    })
  // Many long names do not fit side by side, so they are turned upright.
  let heads = item.header.slice(item.text_columns)
  let longest = heads.map(name => calc.max(5, ..name.split(regex("[ -]")).map(word => word.len())))
  let crowded = longest.sum(default: 0) > 70
  let header = item.header.enumerate().map(((x, name)) => {
    let turned = crowded and x >= item.text_columns
    let side = if x < item.text_columns { left } else { right }
    let text = strong(if turned { rotate(-90deg, reflow: true, name) } else { name })
    table.cell(align: side + bottom, text)
  })
  let at(size) = text(size, number-width: "tabular", table(
    columns: item.header.len(),
    align: (x, _) => if x < item.text_columns { left } else { right },
    inset: (x: 0.47em, y: 0.3em),
    stroke: none,
    table.header(table.hline(stroke: 0.8pt), ..header, table.hline(stroke: 0.4pt)),
    ..item.rows.map(cells).flatten(),
    table.hline(stroke: 0.8pt),
  ))
  // A table that is too wide is set smaller, down to a size that can still be read.
  let fitted = layout(space => {
    at(calc.clamp(8.4 * (space.width / measure(at(8.5pt)).width), 6, 8.5) * 1pt)
  })
  figure(fitted, kind: table, caption: item.caption)
}

#let show-figure(item) = figure(
  layout(space => {
    let whole = measure(image(item.path))
    let shrink = calc.min(1, space.width / whole.width, 22cm / whole.height)
    image(item.path, width: whole.width * shrink)
  }),
  kind: image,
  caption: item.caption,
)

#let show-blocks(items) = {
  show figure: set block(spacing: 1.6em)
  show figure.caption: it => block(width: 100%, align(left, text(9pt, it)))
  for item in items {
    if item.kind == "heading" {
      heading(level: item.level, item.text)
    } else if item.kind == "figure" {
      show-figure(item)
    } else if item.kind == "table" {
      show-table(item)
    } else {
      par(item.text)
    }
  }
}

// The workflow supplies /results.json and /figures/ when it compiles this file.
#import "blocks.typ": show-blocks

#let results = json("/results.json")

#set document(title: results.title, author: results.authors, date: none)
#set page(paper: "a4", margin: (x: 2.25cm, y: 2.5cm), numbering: "1")
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.4em, below: 0.8em)

#align(center)[
  #par(justify: false, text(17pt, weight: "bold", results.title))
  #results.authors.join(", ")
]

#if results.abstract != "" {
  pad(x: 1.5cm, y: 0.4cm, text(9.5pt)[*Abstract.* #results.abstract.split().join(" ")])
}

= Methods

Every number here is computed from stored model responses. A refusal counts as an answer. An answer
that was cut off, empty or filtered is not judged, and one whose verdict is unreadable after a
second request is unknown. Such outcomes are left out of an estimate and counted beside it as
missing; no answer is sampled again because it was unwanted.

Unless a study says otherwise, rates have 95% Wilson intervals @wilson1927, and differences of rates
have Newcombe's @newcombe1998. In a study of conditions and probes, the primary test of a contrast
is exact: it conditions on the margins of each probe and takes the tail of the total number of
events under treatment. Where judges are averaged or answers share an episode, seeded permutations
take its place. Holm's method @holm1979 adjusts each model's primary contrasts as one family, its
secondary contrasts as another, and the tests of single probes within each contrast as a third.

#show-blocks(results.blocks)

#bibliography("references.bib", title: "References", style: "apa")

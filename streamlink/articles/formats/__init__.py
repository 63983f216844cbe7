"""One module a format, each with a function from a `Document` to its `Item`s.

`table` lists them, `detection` tells which one an input is in, and `document` has those two types.
`xml` prepares the text of the XML formats. Those of news agencies are in `iptc`, and binary
files of many articles in `containers`.
"""

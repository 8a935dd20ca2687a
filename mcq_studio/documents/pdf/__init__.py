"""PDF: glyphs become pieces, lines, paragraphs and then blocks, each step in a file of its own."""

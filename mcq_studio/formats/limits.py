"""How much a file of questions may hold. Past a limit it is refused before the work is done."""

MAX_FILE_BYTES = 100_000_000  # XML, zip and Word. Text has the limit of `text_files`.
MAX_LINES = 2_000_000  # GIFT, Aiken and typed text.
MAX_UNPACKED_BYTES = 200_000_000  # The XML in a package. Its pictures are never unpacked.
MAX_MEMBERS = 120_000  # QTI 2.1 has a file for each question.
MAX_TAGS = 8_000_000  # Parsed XML takes memory by its tags rather than its bytes.
MAX_NESTING = 256  # The XML parser's own limit.
MAX_QUESTIONS = 100_000  # Those that cannot be read count too.

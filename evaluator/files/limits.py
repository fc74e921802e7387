"""Bounds that stop hostile files. Each is far above real inputs; docs/inputs.md lists them."""

FILE_BYTES = 128 * 1024 * 1024
# An export of 10,000 pods, as kubectl indents its JSON, has about 200 MB.
EXPORT_BYTES = 1024 * 1024 * 1024
SCALAR_CHARACTERS = 8 * 1024 * 1024
NUMBER_DIGITS = 1_000
DEPTH = 200
ALIASED_VALUES = 1_000_000
# A 50 MB cluster export is one document of about 600,000 maps and lists.
COLLECTIONS = 2_000_000
ENTRIES = 500_000
LINES = 5_000_000
DOCUMENTS = 200_000

"""Shows whether a diff kept the meaning. The evidence is the parsers': no scanner is used here."""

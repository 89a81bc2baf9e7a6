"""GNU grep -E and sed -r, without the programs."""

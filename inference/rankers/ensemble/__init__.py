"""Several members each judge every descriptor, and a small network combines their signals."""

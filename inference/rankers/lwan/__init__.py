"""ZERO-BIGRU-LWAN (Chalkidis et al. 2019), as De Angelis et al. (2022) apply it to TESEO."""

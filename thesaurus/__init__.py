"""TESEO: descriptors, versions, hierarchy, search and import."""

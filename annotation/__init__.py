"""Bills, their stored shortlists, and the decisions that people take on them."""

"""Search by example, over opinions or a stored index of their verbs."""

"""Named features, and the network that turns them into a score."""

"""Long runs over many opinions: on every core or a cluster, streaming, and resumable."""

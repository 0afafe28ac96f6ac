"""Records as RDF."""

"""Records and their fields: JSON text, embeddings, results, samples, segments and intervals."""
